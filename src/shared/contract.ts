import { z } from 'zod';
import { nameField, word } from './config/fields';

const MAX_RULES = 500;
export const DIAGRAM_FILE = 'system_diagram.mermaid';
/** What may set a trigger off. One with none of these fires when its condition comes true. */
export const CAUSES = ['changed', 'file_changed', 'file_deleted', 'check_passed', 'check_failed'] as const;

/** A list, or one item standing for a list of one. */
function several<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item).max(MAX_RULES));
}

const text = z.string().trim().min(1).max(8000);
const texts = several(text);
const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be text, a number, true or false');
const fieldType = word(['string', 'number', 'integer', 'boolean', 'array', 'object']);

/** The hub writes these itself, and `reload_trigger` is no document. */
const HUB_FILES = /^(status\.json|status_v\d+\.schema\.json|violation_log|reload_trigger|board\.json|queue\.md)$/i;
export const sharedFileName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,127}$/u, 'must be the name of a file in .team/shared, with no folder')
  .refine((name) => !HUB_FILES.test(name), 'is a file that the hub writes');

const fieldRule = z.strictObject({
  type: fieldType.optional(),
  enum: z.array(scalar).min(1).max(MAX_RULES).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  items: fieldType.optional(),
  /** A field with none starts as null, and may be null. */
  initial: z.unknown().optional(),
  /** What each value may become. A value that is not listed is final. */
  transitions: z.record(z.string(), several(scalar)).optional(),
  /** Each item must be an endpoint of this OpenAPI file. */
  endpoints_of: sharedFileName.optional(),
  /** The hub writes the line coverage of each check that it runs here. */
  measured: word(['coverage']).optional(),
});

const actions = {
  write: texts.default([]),
  edit: texts.default([]),
  commands: texts.default([]),
};

const trigger = z.strictObject({
  name: nameField,
  when: text.optional(),
  changed: text.optional(),
  file_changed: sharedFileName.optional(),
  file_deleted: sharedFileName.optional(),
  check_passed: text.optional(),
  check_failed: text.optional(),
  say: text.optional(),
  /** The roles that hear `say`. In a role's block, that role by default. */
  wake: several(nameField).optional(),
  /** What the woken role must be allowed, or else the action waits and is reported. */
  needs: z.strictObject(actions).optional(),
  set: z.record(z.string(), z.unknown()).optional(),
  run: word(['checks']).optional(),
  log: text.optional(),
});

const roleRules = {
  write: texts.optional(),
  see: texts.optional(),
  edit: texts.optional(),
  never_edit: texts.default([]),
  read: texts.optional(),
  never_read: texts.default([]),
  publishes: several(sharedFileName).default([]),
  shell: z.boolean().default(true),
  network: z.boolean().default(true),
  commands: texts.optional(),
  never_run: texts.default([]),
  only_while: several(z.strictObject({ when: text, ...actions, content: texts.default([]) })).default([]),
  deliverables: several(z.strictObject({ files: texts, contains: text })).default([]),
};

export const roleRulesSchema = z.strictObject(roleRules);

/** One fenced YAML block of contract.md. Without `role` it speaks for the whole team. */
export const blockSchema = z.strictObject({
  role: nameField.optional(),
  ...roleRules,
  fields: z.record(z.string(), fieldRule).default({}),
  triggers: several(trigger).default([]),
});

export type FieldRule = z.output<typeof fieldRule>;
export type Trigger = z.output<typeof trigger> & { wake: string[] };

/** What a role may do. A list that is absent sets no bounds, except that `write` is always filled in. */
export type RoleRules = z.output<typeof roleRulesSchema> & { role: string; write: string[]; prose: string };

export interface Contract {
  /** By path. */
  fields: Record<string, FieldRule>;
  roles: RoleRules[];
  triggers: Trigger[];
}
