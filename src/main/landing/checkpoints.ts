import { join, posix } from 'node:path';
import { hasEnded } from '../../shared/task';
import type { ToolCall } from '../../shared/tool-call';
import { entryAt, stampOf } from '../core/stamp';
import type { Change, Scan } from '../git/scanner';
import { isGlob, isManifest } from '../locks/patterns';
import { type Claim, fixedPart, isCovered } from './claims';
import { reportIntrusions } from './intrusions';
import type { Parts } from './parts';
import { RunningTools, type Writer } from './running-tools';
import { watchFolders } from './watch-folders';

interface Watched {
  task: string;
  holder: string;
  patterns: readonly string[];
}

/**
 * Notes locked files as their holder's tools leave them, and reports any other change to them. Gives the function
 * that does so for one task now.
 */
export function keepCheckpoints(parts: Parts): (task: string) => Promise<void> {
  const { store, project, config, life, log, git, locks, tasks, agents, claims } = parts;
  const tools = new RunningTools(parts);

  /** Only where the hub hears of each tool call before it runs can it tell the holder's changes from anyone else's. */
  const isHeard = (agent: string): boolean =>
    !!config.findAgent(agent) && agents.engineOf(agent).enforces.includes('shell');
  /** By default, whatever they hold. */
  const watched = (paths?: string[]): Watched[] =>
    claims.lockedIn(null).flatMap(({ task, patterns }) => {
      if (paths && !paths.some((path) => isCovered({ patterns }, path))) return [];
      const { owner: holder, runtime, status } = tasks.get(task);
      const talks = runtime === 'terminal' || runtime === 'headless';
      return holder && isHeard(holder) && talks && !hasEnded(status) ? { task, holder, patterns } : [];
    });

  /** A file that is as committed is in no scan, though its holder may have left it otherwise. */
  const withUndone = async (
    claim: Claim,
    { base, changes, tooLarge }: Scan,
    inScope: (path: string) => boolean,
  ): Promise<Change[]> => {
    const listed = new Set([...changes.map(({ path }) => path), ...tooLarge]);
    const undone = [...claim.checkpoints.keys()].filter((path) => inScope(path) && !listed.has(path));
    const committed = await git.trees.versionsIn(base, undone);
    const clean = undone.map((path): Change => {
      const version = committed.get(path) ?? null;
      return { path, committed: version, staged: version, working: version };
    });
    return [...changes, ...clean].filter(({ path }) => inScope(path) && isCovered(claim, path));
  };

  /** Tasks share a manifest, so any agent's tool explains a change to it, and so does a sharer whose tools are unheard. */
  const isExplained = (holder: string, path: string): boolean => {
    if (!isManifest(path)) return tools.mayWrite(holder, path);
    const sharers = claims.lockedIn(null).filter((claim) => isCovered(claim, path));
    return tools.mayWrite(null, path) || sharers.length > watched([path]).length;
  };

  /** How each locked file stood on disk when it was last compared. Git need not be asked again until that changes. */
  const compared = new Map<string, string>();
  const stampAt = (path: string): string => stampOf(entryAt(join(project.root, path)));

  const compare = async ({ task, holder }: Watched, scan: Scan, inScope: (path: string) => boolean): Promise<void> => {
    const claim = claims.of(task, null);
    const before = JSON.stringify([...claim.checkpoints]);
    const foreign: (Change & { expected: Change['working'] })[] = [];
    for (const change of await withUndone(claim, scan, inScope)) {
      const { path, working, committed } = change;
      const start = claim.kept.get(path) ?? claim.found.get(path) ?? { version: committed };
      const expected = claim.checkpoints.has(path) ? (claim.checkpoints.get(path) ?? null) : start.version;
      // All missing files have one stamp, so an old one could match again.
      if (working !== expected) compared.delete(path);
      if (working !== expected && !isExplained(holder, path)) foreign.push({ ...change, expected });
      if (working === committed && working === start.version) claim.checkpoints.delete(path);
      else if (working !== expected) claim.checkpoints.set(path, working);
    }
    const suspects = tools.unbounded.filter((agent) => agent !== holder);
    if (foreign.length > 0) await reportIntrusions(parts, claim, foreign, suspects);
    else if (JSON.stringify([...claim.checkpoints]) !== before)
      await store.write(() => hasEnded(tasks.get(task).status) || claims.save(claim));
  };

  /** Null stands for all the files of those tasks. */
  const look = async (among: (one: Watched) => boolean, paths: string[] | null): Promise<void> => {
    const stamps = new Map(paths?.map((path) => [path, stampAt(path)]));
    const changed = paths?.filter((path) => compared.get(path) !== stamps.get(path));
    const concerned = changed?.length === 0 ? [] : watched(changed).filter(among);
    if (concerned.length === 0) return;
    const locked = changed?.filter((path) => concerned.some((one) => isCovered(one, path)));
    const scan = await git.scanUnder(locked ?? concerned.flatMap(({ patterns }) => patterns.map(fixedPart)));
    const scope = locked && new Set(locked);
    for (const one of concerned) await compare(one, scan, (path) => scope?.has(path) ?? true);
    for (const [path, stamp] of stamps) if (scope?.has(path)) compared.set(path, stamp);
    rewatch();
  };
  const anyone = (): boolean => true;
  const of =
    (agent: string) =>
    (one: Watched): boolean =>
      one.holder === agent;

  /** Git's failure must not stop an agent's tools. The task's own look, before its commit, fails aloud. */
  const inTurn = (job: () => Promise<unknown> | unknown): Promise<unknown> =>
    claims.turns
      .run(async () => life.stopping.aborted || job())
      .catch((error: unknown) => log.error('checkpointing locked files', error));

  const setFolders = watchFolders(parts, (paths) => void inTurn(() => look(anyone, paths)));
  const rewatch = (): void =>
    setFolders(
      watched().flatMap(({ task, patterns }) => [
        ...patterns.map((pattern) => (isGlob(pattern) ? fixedPart(pattern) || '.' : posix.dirname(pattern))),
        ...[...claims.of(task, null).checkpoints.keys()].map((path) => posix.dirname(path)),
      ]),
    );

  const writerOf = (agent: string, { kind, paths }: ToolCall): Writer | undefined => {
    if (kind === 'read' || kind === 'network') return undefined;
    return { agent, paths: kind === 'edit' ? paths.flatMap((path) => locks.inProject(path) ?? []) : null };
  };
  agents.onTool({
    started(agent, call) {
      const writer = writerOf(agent, call);
      return inTurn(async () => {
        if (!writer) return;
        try {
          await look(anyone, tools.lingeringPaths);
          await look(of(agent), writer.paths);
        } finally {
          await tools.start(writer);
        }
      });
    },
    ended(agent, call) {
      const writer = writerOf(agent, call);
      return writer && inTurn(() => look(anyone, writer.paths).finally(() => tools.end(writer)));
    },
  });

  const rest = (agent: string): void =>
    void inTurn(() => tools.has(agent) && look(anyone, null).finally(() => tools.endAll(agent)));
  store.after('agent.turn_ended', ({ data }) => rest(data.agent));
  store.after('task.moved', ({ data: { task, agent, from } }) => {
    if (agent && from === 'doing' && tasks.get(task).runtime === 'headless') rest(agent);
  });
  for (const type of ['lock.granted', 'lock.released'] as const) {
    store.after(type, ({ data: { agent } }) => {
      if (isHeard(agent)) void inTurn(rewatch);
    });
  }
  store.after('lock.released', () => compared.clear());
  // The claim notes a file as it is at its first touch, so it has nothing yet to differ from.
  store.after('lock.granted', ({ data: { cause, late, patterns } }) => {
    for (const path of cause === 'touch' && !late ? patterns : [])
      if (!isManifest(path)) compared.set(path, stampAt(path));
  });
  life.onStart(() => void inTurn(() => look(anyone, null).finally(() => tools.endAll())));

  return (task) => claims.turns.run(() => look((one) => one.task === task, null));
}
