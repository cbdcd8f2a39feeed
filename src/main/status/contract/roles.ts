import { type Contract, type RoleRules, roleRulesSchema } from '../../../shared/contract';
import { sameName } from '../../../shared/names';
import { contains, type FieldPath, parsePattern } from '../field-path';
import type { Denial } from '../violations';

/** Whether a condition is true of the status now. */
export type Holds = (condition: string) => boolean;

/** A role that the contract does not name may do anything but write outside `<role>.*`. */
export function rulesFor(contract: Contract, role: string): RoleRules {
  const named = contract.roles.find((rules) => sameName(rules.role, role));
  return named ?? { ...roleRulesSchema.parse({}), role, write: [`${role}.*`], prose: '' };
}

const matches = (patterns: readonly string[], path: FieldPath): boolean =>
  patterns.some((pattern) => contains(parsePattern(pattern), path));

/** The fields that a role may write at some time. */
export function ownedBy(rules: RoleRules): FieldPath[] {
  return [...rules.write, ...rules.only_while.flatMap(({ write }) => write)].map(parsePattern);
}

/** The parts of the status that a role may see. Its own fields are always among them. */
export function viewOf(rules: RoleRules): FieldPath[] {
  return rules.see ? [...rules.see.map(parsePattern), ...ownedBy(rules)] : [[]];
}

export function hasNarrowView(rules: RoleRules): boolean {
  return viewOf(rules).every((part) => part.length > 0);
}

/** What stands under `only_while` is allowed while one of its conditions holds, and denied otherwise. */
export function underCondition(
  rules: RoleRules,
  holds: Holds,
  what: string,
  covers: (grant: RoleRules['only_while'][number]) => boolean,
): Denial | 'granted' | undefined {
  const conditions = rules.only_while.filter(covers).map(({ when }) => when);
  if (conditions.length === 0) return undefined;
  if (conditions.some(holds)) return 'granted';
  return {
    kind: 'condition',
    detail: `${rules.role} may not ${what} now.`,
    allowed: `It may only while ${conditions.join(' or ')}.`,
  };
}

export function writeDenial(rules: RoleRules, holds: Holds, path: FieldPath, shown: string): Denial | undefined {
  // Writing a group also writes each conditional field in it.
  const reaches = (pattern: string): boolean =>
    matches([pattern], path) || (matches(rules.write, path) && contains(path, parsePattern(pattern)));
  const conditional = underCondition(rules, holds, `write ${shown}`, ({ write }) => write.some(reaches));
  if (conditional) return conditional === 'granted' ? undefined : conditional;
  if (matches(rules.write, path)) return undefined;
  return {
    kind: 'field',
    detail: `${rules.role} may not write ${shown}.`,
    allowed: `It may write ${rules.write.join(', ') || 'no field'}.`,
  };
}
