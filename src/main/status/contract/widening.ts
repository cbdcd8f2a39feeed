import { isDeepStrictEqual } from 'node:util';
import type { Contract, RoleRules, Trigger } from '../../../shared/contract';
import { contains, parsePattern } from '../field-path';
import { rulesFor } from './roles';

const lacking = <Item>(items: readonly Item[], from: readonly Item[]): Item[] =>
  items.filter((item) => !from.some((other) => isDeepStrictEqual(item, other)));

function roleWidenings(old: RoleRules, next: RoleRules): string[] {
  const grown = (key: 'write' | 'see' | 'edit' | 'read' | 'commands' | 'publishes'): string[] => {
    const [before, after] = [old[key], next[key]];
    if (!before) return [];
    if (!after) return [`${key} loses its bounds`];
    const isWithin = (item: string): boolean =>
      (key === 'write' || key === 'see') && before.some((had) => contains(parsePattern(had), parsePattern(item)));
    return lacking(after, before).flatMap((item) => (isWithin(item) ? [] : `${key} gains ${item}`));
  };
  const shrunk = (key: 'never_edit' | 'never_read' | 'never_run' | 'deliverables' | 'publishes'): string[] =>
    lacking<unknown>(old[key], next[key]).map((item) => `${key} loses ${JSON.stringify(item)}`);
  return [
    ...(['write', 'see', 'edit', 'read', 'commands', 'publishes'] as const).flatMap(grown),
    // A file that loses its publisher is open to every role.
    ...(['never_edit', 'never_read', 'never_run', 'deliverables', 'publishes'] as const).flatMap(shrunk),
    ...(['shell', 'network'] as const).filter((key) => next[key] && !old[key]).map((key) => `${key} is turned on`),
    ...(isDeepStrictEqual(old.only_while, next.only_while) ? [] : ['only_while changes']),
  ].map((change) => `${next.role}: ${change}`);
}

/** Through these the hub acts with rights that no role has. */
const acting = (triggers: readonly Trigger[]): Omit<Trigger, 'say' | 'log' | 'wake'>[] =>
  triggers.filter(({ set, run }) => set ?? run).map(({ say: _say, log: _log, wake: _wake, ...rest }) => rest);

/** Each way in which a new contract may allow more than the old. What cannot be shown to be no wider is listed. */
export function widenings(old: Contract, next: Contract): string[] {
  const roles = new Map([...old.roles, ...next.roles].map(({ role }) => [role.toLowerCase(), role]));
  const [oldFields, nextFields] = [Object.entries(old.fields), Object.entries(next.fields)];
  return [
    ...[...roles.values()].flatMap((role) => roleWidenings(rulesFor(old, role), rulesFor(next, role))),
    ...lacking(oldFields, nextFields).map(([path]) => `the declaration of ${path} changes`),
    ...lacking(acting(next.triggers), acting(old.triggers)).map(({ name }) => `the trigger ${name} sets or runs anew`),
  ];
}
