import type { z } from 'zod';
import type { Json } from '../../../shared/api/status';
import { blockSchema, CAUSES, type Contract, type FieldRule, roleRulesSchema } from '../../../shared/contract';
import { sameName } from '../../../shared/names';
import { Refusal } from '../../../shared/refusal';
import { parseYaml } from '../../config/parse-yaml';
import { formatPath, parsePath, parsePattern, related } from '../field-path';
import { HEADER_KEYS } from '../header';
import { checkValue } from '../tree';
import { typeDenial } from './fields';
import { CONTRACT_FILE, refusalAt, type Section, sectionsOf } from './sections';

type Block = z.output<typeof blockSchema>;
type YamlPath = (string | number)[];

/** Where something stands in contract.md, for a refusal that can only be decided later. */
export type Place = (reason: string) => Refusal;

export interface ParsedContract extends Contract {
  conditions: { text: string; place: Place }[];
  fieldPlaces: Map<string, Place>;
}

const MAX_BLOCKS = 200;
const MAX_FIELDS = 1000;

/** Finds the line by parsing the block again against a schema that objects to that very place. */
function placeIn({ yaml, line }: Section, path: YamlPath): Place {
  return (message) => {
    try {
      const objecting = blockSchema.superRefine((_, context) => context.addIssue({ code: 'custom', path, message }));
      parseYaml(CONTRACT_FILE, yaml, objecting, line);
      return refusalAt(line, message);
    } catch (error) {
      return error as Refusal;
    }
  };
}

export function at<Result>(place: Place, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof Refusal ? place(error.message) : error;
  }
}

function need(fact: unknown, otherwise: string): void {
  if (!fact) throw new Refusal('invalid', otherwise);
}

function settablePath(text: string): string {
  const path = parsePath(text);
  need(path.length > 0 && !text.includes('*'), 'must name one field');
  need(!HEADER_KEYS.includes(path[0] as string), 'is a field that the hub writes');
  return formatPath(path);
}

function needFit(path: string, rule: FieldRule | undefined, value: unknown): void {
  checkValue(value, parsePath(path).length);
  const denial = rule && typeDenial(path, rule, value as Json);
  need(!denial, `${denial?.detail} ${denial?.allowed}`);
}

function checkField(path: string, rule: FieldRule): void {
  const isNumber = rule.type === 'number' || rule.type === 'integer';
  need(isNumber || (rule.minimum ?? rule.maximum) === undefined, 'needs `type: number` to have bounds');
  need(rule.type === 'number' || !rule.measured, 'needs `type: number` to be measured');
  need(rule.type === 'array' || !(rule.items ?? rule.endpoints_of), 'needs `type: array` to have items');
  for (const [from, next] of Object.entries(rule.transitions ?? {})) {
    for (const value of [from, ...next]) {
      need(rule.enum?.map(String).includes(String(value)), `has a transition with "${value}", which its enum lacks`);
    }
  }
  if (rule.initial !== undefined) needFit(path, rule, rule.initial);
}

function addFields(contract: ParsedContract, section: Section, block: Block): void {
  for (const [text, rule] of Object.entries(block.fields)) {
    const place = placeIn(section, ['fields', text]);
    at(place, () => {
      const path = settablePath(text);
      need(contract.fieldPlaces.size < MAX_FIELDS, `is past the limit of ${MAX_FIELDS} fields`);
      const twin = [...contract.fieldPlaces.keys()].find((other) => related(parsePath(other), parsePath(path)));
      need(!twin, `overlaps ${twin}, which is already declared`);
      checkField(path, rule);
      contract.fields[path] = rule;
      contract.fieldPlaces.set(path, place);
    });
  }
}

function addRole(
  contract: ParsedContract,
  section: Section,
  { role, fields: _f, triggers: _t, ...rules }: Block,
): void {
  if (role === undefined) {
    const plain: Record<string, unknown> = roleRulesSchema.parse({});
    const stray = Object.entries(rules).find(([key, value]) => JSON.stringify(value) !== JSON.stringify(plain[key]));
    if (stray) throw placeIn(section, [stray[0]])('is a rule for a role, so its block needs `role: NAME`');
    return;
  }
  if (contract.roles.some((other) => sameName(other.role, role))) {
    throw placeIn(section, ['role'])(`${role} already has a block`);
  }
  const write = rules.write ?? [`${role}.*`];
  at(placeIn(section, ['write']), () => write.map(parsePattern));
  at(placeIn(section, ['see']), () => rules.see?.map(parsePattern));
  for (const [index, grant] of rules.only_while.entries()) {
    const place = placeIn(section, ['only_while', index]);
    at(place, () => grant.write.map(parsePattern));
    contract.conditions.push({ text: grant.when, place });
  }
  contract.roles.push({ ...rules, role, write, prose: section.prose });
}

function addTriggers(contract: ParsedContract, section: Section, block: Block): void {
  for (const [index, trigger] of block.triggers.entries()) {
    const place = (...path: YamlPath): Place => placeIn(section, ['triggers', index, ...path]);
    const wake = trigger.wake ?? (block.role && trigger.say ? [block.role] : []);
    at(place(), () => {
      const causes = CAUSES.filter((cause) => trigger[cause]);
      need(!contract.triggers.some(({ name }) => name === trigger.name), `another trigger is named ${trigger.name}`);
      need(causes.length <= 1, `has both ${causes.join(' and ')}; write a trigger for each`);
      need(causes.length === 1 || trigger.when, `needs \`when\` or one of ${CAUSES.join(', ')}`);
      need(trigger.say ?? trigger.set ?? trigger.run ?? trigger.log, 'needs one of say, set, run, log');
      need(Boolean(trigger.say) === wake.length > 0, 'needs both `wake`, the roles, and `say`, their instruction');
      if (trigger.changed) parsePattern(trigger.changed);
      trigger.needs?.write.map(parsePattern);
    });
    for (const [text, value] of Object.entries(trigger.set ?? {})) {
      at(place('set', text), () => needFit(text, contract.fields[settablePath(text)], value));
    }
    if (trigger.when) contract.conditions.push({ text: trigger.when, place: place('when') });
    contract.triggers.push({ ...trigger, wake });
  }
}

/** Reads contract.md, and refuses a mistake with its line. Conditions are checked apart, by `checkedContract`. */
export function parseContract(text: string): ParsedContract {
  const contract: ParsedContract = { fields: {}, roles: [], triggers: [], conditions: [], fieldPlaces: new Map() };
  const sections = sectionsOf(text);
  const tooMany = sections[MAX_BLOCKS];
  if (tooMany) throw refusalAt(tooMany.line, `a contract may have ${MAX_BLOCKS} YAML blocks, and no more`);
  const blocks = sections.map(
    (section) => [section, parseYaml(CONTRACT_FILE, section.yaml, blockSchema, section.line)] as const,
  );
  // Fields come first, since a trigger may set one that a later block declares.
  for (const add of [addFields, addRole, addTriggers]) {
    for (const [section, block] of blocks) add(contract, section, block);
  }
  return contract;
}
