import type { Contract, RoleRules } from '../../../shared/contract';
import { oneLine } from '../../../shared/text';
import type { ToolCall } from '../../../shared/tool-call';
import { covers } from '../../locks/patterns';
import type { Denial } from '../violations';
import { type Holds, hasNarrowView, underCondition } from './roles';
import { readShellLine, runs, startsWith } from './shell-line';

const STATUS_PATH = '.team/shared/status.json';
const SETTINGS = ['.team/team.yaml', '.team/contract.md', '.team/roles'];
const NETWORK_COMMANDS = [
  ...['curl', 'wget', 'ssh', 'scp', 'sftp', 'rsync', 'nc', 'telnet', 'gh'],
  ...['git push', 'git pull', 'git fetch', 'git clone', 'npm install', 'npm ci', 'pip install'],
];

/** One role under one contract, at one moment. */
export interface Standing {
  contract: Contract;
  rules: RoleRules;
  holds: Holds;
}

const under = (patterns: readonly string[], path: string): boolean => patterns.some((glob) => covers(glob, path));
const listed = (items: readonly string[]): string => items.join(', ') || 'none';
export const sharedPath = (name: string): string => `.team/shared/${name}`;

/** The marker that a file of this role lacks. */
export function missingMarker(
  { deliverables }: RoleRules,
  path: string,
  content: () => string | undefined,
): string | undefined {
  return deliverables.find(({ files, contains }) => under(files, path) && content()?.includes(contains) === false)
    ?.contains;
}

export function editDenial({ contract, rules, holds }: Standing, path: string): Denial | undefined {
  const denied = (allowed: string): Denial => ({
    kind: 'edit',
    detail: `${rules.role} may not edit ${path}.`,
    allowed,
  });
  if (covers(STATUS_PATH, path)) return denied('Write your fields with state_set.');
  if (under(SETTINGS, path)) return denied("The team's settings are the person's to change. Ask them.");
  const publishers = contract.roles.filter(({ publishes }) => under(publishes.map(sharedPath), path));
  if (publishers.includes(rules)) return undefined;
  if (publishers.length > 0) return denied(`Only ${listed(publishers.map(({ role }) => role))} publishes it.`);
  if (under(rules.never_edit, path)) return denied(`It may edit nothing in ${listed(rules.never_edit)}.`);
  const conditional = underCondition(rules, holds, `edit ${path}`, ({ edit }) => under(edit, path));
  if (conditional) return conditional === 'granted' ? undefined : conditional;
  if (!rules.edit || under(rules.edit, path)) return undefined;
  return denied(`It may edit: ${listed([...rules.edit, ...rules.publishes.map(sharedPath)])}.`);
}

/** Text that the role may not put in a file now, and markers that it must. */
function contentDenial({ rules, holds }: Standing, path: string, content: string): Denial | undefined {
  for (const text of rules.only_while.flatMap((grant) => grant.content).filter((text) => content.includes(text))) {
    const conditional = underCondition(rules, holds, `use "${text}" in ${path}`, (g) => g.content.includes(text));
    if (conditional !== 'granted') return conditional;
  }
  const marker = missingMarker(rules, path, () => content);
  if (marker === undefined) return undefined;
  return { kind: 'deliverable', detail: `${path} lacks "${marker}".`, allowed: 'Write it with that in a comment.' };
}

function readDenial({ rules }: Standing, path: string): Denial | undefined {
  const denied = (allowed: string): Denial => ({
    kind: 'read',
    detail: `${rules.role} may not read ${path}.`,
    allowed,
  });
  if (path === STATUS_PATH && hasNarrowView(rules)) return denied('Read your part of it with state_get.');
  // `covers` takes a folder for anything in it, and listing a folder is not reading what is denied there.
  if (rules.never_read.some((glob) => covers(glob, path) && !glob.startsWith(`${path}/`))) {
    return denied(`It may read nothing in ${listed(rules.never_read)}.`);
  }
  const readable = rules.read && [...rules.read, '.team/shared', `.team/roles/${rules.role}`];
  return !readable || under(readable, path) ? undefined : denied(`It may read: ${listed(readable)}.`);
}

export function commandDenial({ rules, holds }: Standing, words: readonly string[]): Denial | undefined {
  const what = `run \`${oneLine(words.join(' '))}\``;
  const denied = (kind: string, allowed: string): Denial => ({
    kind,
    detail: `${rules.role} may not ${what}.`,
    allowed,
  });
  if (!rules.shell) return denied('shell', 'It has no shell; use the file tools and the team tools.');
  if (rules.never_run.some((phrase) => runs(words, phrase))) {
    return denied('command', `It may run none of: ${listed(rules.never_run)}.`);
  }
  const conditional = underCondition(rules, holds, what, (grant) => grant.commands.some((one) => runs(words, one)));
  if (conditional) return conditional === 'granted' ? undefined : conditional;
  if (!rules.network && NETWORK_COMMANDS.some((phrase) => runs(words, phrase))) {
    return denied('network', 'It has no network.');
  }
  if (!rules.commands || [...rules.commands, 'team', 'cd'].some((phrase) => startsWith(words, phrase)))
    return undefined;
  return denied('command', `It may run: ${listed(rules.commands)}.`);
}

function firstOf<Item>(items: readonly Item[], check: (item: Item) => Denial | undefined): Denial | undefined {
  for (const item of items) {
    const denial = check(item);
    if (denial) return denial;
  }
  return undefined;
}

/** `locate` names a file from the project's root, or leaves one that lies outside it absolute. */
export function toolDenial(standing: Standing, call: ToolCall, locate: (path: string) => string): Denial | undefined {
  const { rules } = standing;
  if (call.kind === 'read') return firstOf(call.paths.map(locate), (path) => readDenial(standing, path));
  if (call.kind === 'network' && !rules.network) {
    return { kind: 'network', detail: `${rules.role} may not use ${call.tool}.`, allowed: 'It has no network.' };
  }
  if (call.kind === 'edit') {
    const { content } = call;
    return firstOf(
      call.paths.map(locate),
      (path) =>
        editDenial(standing, path) ?? (content === undefined ? undefined : contentDenial(standing, path, content)),
    );
  }
  if (call.kind !== 'shell') return undefined;
  const { commands, written } = readShellLine(call.command ?? '');
  // Any word may be a file, so words are held against what is denied and not against what is allowed.
  const reader = { ...standing, rules: { ...rules, read: undefined } };
  const hidesFiles = hasNarrowView(rules) || rules.never_read.length > 0;
  const operands = hidesFiles ? commands.flatMap(({ words }) => words.slice(1)) : [];
  return (
    firstOf(commands.length > 0 || rules.shell ? commands : [{ words: [], folder: '' }], ({ words }) =>
      commandDenial(standing, words),
    ) ??
    firstOf(written, (path) => editDenial(standing, locate(path))) ??
    firstOf(operands, (word) => readDenial(reader, locate(word)))
  );
}
