import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SharedVersion } from '../../shared/api/contract';
import { type Contract, DIAGRAM_FILE } from '../../shared/contract';
import { Refusal } from '../../shared/refusal';
import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import type { Caller } from '../core/identity';
import type { Project } from '../core/project';
import { readText } from '../core/read-text';
import { writeWhole } from '../core/write-whole';
import type { ContractInForce } from './contract/in-force';
import { readEndpoints } from './contract/openapi';
import type { Guard } from './guard';

const MAX_SHARED_BYTES = 4 * 1024 * 1024;
const VERSIONS_KEPT = 200;
/** An editor may save by removing a file and writing it again, which is one change and no deletion. */
export const SETTLE_MS = 100;
const API_SPECS = 'api_specs.json';

export function readShared(project: Project, name: string): string | undefined {
  return readText(sharedPath(project, name), MAX_SHARED_BYTES);
}

function sharedPath({ sharedDir }: Project, name: string): string {
  const path = join(sharedDir, name);
  const link = [sharedDir, path].find((one) => lstatSync(one, { throwIfNoEntry: false })?.isSymbolicLink());
  if (link) throw new Refusal('forbidden', `${link} is a link, which could lead out of the project. Remove it.`);
  return path;
}

const specsIn = ({ fields }: Contract): string[] => [
  API_SPECS,
  ...Object.values(fields).flatMap((rule) => rule.endpoints_of ?? []),
];

/** The files in `.team/shared` that agents write, and whose versions the hub keeps. */
export function keptFiles(contract: Contract): string[] {
  const published = contract.roles.flatMap(({ publishes }) => publishes);
  const watched = contract.triggers.flatMap((trigger) => trigger.file_changed ?? trigger.file_deleted ?? []);
  return [...new Set([...specsIn(contract), ...published, ...watched, DIAGRAM_FILE])];
}

interface Row {
  version: number;
  text: string | null;
  problem: string | null;
}

export function keepSharedFiles(core: Core, contract: ContractInForce, guard: Guard): void {
  const { store, commands, clock, project, log } = core;
  const find = (name: string, where = 'TRUE', ...values: number[]): Row | undefined =>
    store
      .sql<Row>(`SELECT version, text, problem FROM shared_files WHERE name = ? AND ${where} ORDER BY version DESC`)
      .get(name, ...values);

  const problemOf = (name: string, text: string): string | null => {
    const endpoints = specsIn(contract.current).includes(name) ? readEndpoints(text) : [];
    return 'problem' in endpoints ? `${name} ${endpoints.problem}.` : null;
  };

  /** What is on disk now. A file that cannot be read is a version with a problem and no content. */
  const look = (name: string): Omit<Row, 'version'> => {
    try {
      const text = readShared(project, name) ?? null;
      return { text, problem: text === null ? null : problemOf(name, text) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { text: '', problem: error.message };
    }
  };

  const seenIn = new Map<string, number>();
  /** A write. A file that went with the whole folder, as in `git clean`, was deleted by nobody, and comes back. */
  const capture = (name: string): void => {
    // The dot also makes it false for a folder that may not be entered.
    if (!existsSync(`${project.sharedDir}/.`)) return;
    const [last, { text, problem }] = [find(name), look(name)];
    if (text === null && !existsSync(project.sharedDir)) return;
    const folderWasLost = (seenIn.get(name) ?? 0) !== core.mirrors.timesMade;
    seenIn.set(name, core.mirrors.timesMade);
    if (text === (last?.text ?? null)) return;
    if (text === null && last?.text && folderWasLost) {
      writeWhole(sharedPath(project, name), last.text);
      return;
    }
    const version = (last?.version ?? 0) + 1;
    store.sql('INSERT INTO shared_files VALUES (?, ?, ?, ?, ?)').run(name, version, clock.now(), problem, text);
    store.sql('DELETE FROM shared_files WHERE name = ? AND version <= ?').run(name, version - VERSIONS_KEPT);
    store.emit('shared.changed', { name, version, deleted: text === null });
  };

  /** A write. */
  const replace = (name: string, text: string): void => {
    mkdirSync(project.sharedDir, { recursive: true });
    writeWhole(sharedPath(project, name), text, { flush: true });
    capture(name);
  };

  const settling = new Map<string, Cancel>();
  const captureSoon = (changed?: string): void => {
    for (const name of keptFiles(contract.current).filter((kept) => (changed ?? kept) === kept)) {
      const save = (): Promise<void> => contract.ready.then(() => store.write(() => capture(name)));
      settling.get(name)?.();
      settling.set(
        name,
        clock.after(SETTLE_MS, () => log.background(`keeping ${name}`, save())),
      );
    }
  };
  core.mirrors.onChange(captureSoon);
  // A file that is deleted just after the start must already have a version to come back from.
  const captureAll = (): void => keptFiles(contract.current).forEach(capture);
  core.life.onStart(() => store.write(captureAll));
  store.within('contract.applied', captureAll);

  const allow = (caller: Caller, name: string, kind: 'read' | 'edit'): void => {
    const kept = keptFiles(contract.current);
    if (!kept.includes(name)) throw new Refusal('not_found', `The hub keeps ${kept.join(', ')}, but no ${name}.`);
    const call = { kind, tool: 'team', paths: [join(project.sharedDir, name)] };
    const denied = caller.kind === 'agent' && guard.checkTool(caller.name, call);
    if (denied) throw new Refusal('forbidden', denied);
  };
  const versionOf = (name: string, version: number | undefined): Row & { text: string } => {
    const row = version ? find(name, 'version = ?', version) : find(name, 'text IS NOT NULL AND problem IS NULL');
    if (row && row.text !== null) return { ...row, text: row.text };
    throw new Refusal('not_found', `${name} has no such version. \`team shared versions ${name}\` lists them.`);
  };

  commands.read('shared.get', ({ name, version }, { caller }) => {
    allow(caller, name, 'read');
    return { text: version ? versionOf(name, version).text : (readShared(project, name) ?? null) };
  });
  commands.read('shared.versions', ({ name }, { caller }) => {
    allow(caller, name, 'read');
    return store
      .sql<SharedVersion>(
        'SELECT version, at, octet_length(text) AS bytes, problem FROM shared_files WHERE name = ? ORDER BY version DESC',
      )
      .all(name);
  });
  commands.write('shared.put', {
    before: ({ name }, { caller }) => allow(caller, name, 'edit'),
    run({ name, text }) {
      const problem = problemOf(name, text);
      if (problem) throw new Refusal('invalid', `Nothing was published: ${problem}`);
      capture(name);
      replace(name, text);
      return { name };
    },
  });
  commands.write('shared.restore', {
    // Anyone may bring a lost file back as it last was. Choosing another version is editing it.
    before: ({ name, version }, { caller }) =>
      allow(caller, name, version || look(name).text !== null ? 'edit' : 'read'),
    run({ name, version: wanted }) {
      capture(name);
      const { version, text } = versionOf(name, wanted);
      replace(name, text);
      return { name, version };
    },
  });
}
