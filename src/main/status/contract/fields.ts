import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Json, JsonObject } from '../../../shared/api/status';
import type { Contract, FieldRule } from '../../../shared/contract';
import { oneLine } from '../../../shared/text';
import { parsePath } from '../field-path';
import { valueAt } from '../tree';
import type { Denial } from '../violations';

const show = (value: Json | undefined): string => oneLine(JSON.stringify(value) ?? 'absent', 120);

function typeSchema({ type, items, minimum, maximum }: FieldRule): z.ZodType {
  if (type === 'string') return z.string();
  if (type === 'boolean') return z.boolean();
  if (type === 'object') return z.looseObject({});
  if (type === 'array') return z.array(typeSchema({ type: items }));
  if (type === undefined) return z.unknown();
  const number = type === 'integer' ? z.int() : z.number();
  const floored = minimum === undefined ? number : number.min(minimum);
  return maximum === undefined ? floored : floored.max(maximum);
}

const schemas = new WeakMap<FieldRule, z.ZodType>();

function schemaOf(rule: FieldRule): z.ZodType {
  const known = schemas.get(rule);
  if (known) return known;
  const strict = rule.enum ? z.literal(rule.enum) : typeSchema(rule);
  const schema = (rule.initial ?? null) === null ? strict.nullable() : strict;
  schemas.set(rule, schema);
  return schema;
}

export function describeField({ type, items, minimum, maximum, enum: values }: FieldRule): string {
  if (values) return `one of ${values.join(', ')}`;
  const bounds = [minimum !== undefined && `from ${minimum}`, maximum !== undefined && `up to ${maximum}`];
  return [type ?? 'any value', items && `of ${items}s`, ...bounds].filter(Boolean).join(' ');
}

export function typeDenial(path: string, rule: FieldRule, value: Json | undefined): Denial | undefined {
  if (value !== undefined && schemaOf(rule).safeParse(value).success) return undefined;
  // A commit's short hash may be all digits, which the command line reads as a number.
  const hint = rule.type === 'string' && typeof value === 'number' ? ` In a shell, quote it twice: '"${value}"'.` : '';
  const allowed = `It takes: ${describeField(rule)}.${hint}`;
  return { kind: 'type', detail: `${path} cannot be ${show(value)}.`, allowed };
}

/** The values that may follow this one, where the contract lists them. */
export function nextValues(rule: FieldRule, value: Json | undefined): Json[] | undefined {
  if (!rule.transitions || value === null || value === undefined) return rule.enum;
  return Object.entries(rule.transitions).find(([from]) => from === String(value))?.[1] ?? [];
}

export function changeDenial(
  path: string,
  rule: FieldRule,
  before: Json | undefined,
  value: Json | undefined,
): Denial | undefined {
  const wrongType = typeDenial(path, rule, value);
  const next = rule.transitions && nextValues(rule, before);
  if (wrongType || !next || next.some((choice) => isDeepStrictEqual(choice, value))) return wrongType;
  return {
    kind: 'transition',
    detail: `${path} cannot go from ${show(before)} to ${show(value)}.`,
    allowed: next.length ? `It may go to ${next.join(', ')}.` : 'That value is final.',
  };
}

/** A JSON Schema of status.json, for editors and outside scripts. */
export function jsonSchemaOf(contract: Contract, version: number): object {
  const root: JsonObject = {};
  for (const [text, rule] of Object.entries(contract.fields)) {
    const { $schema: _dialect, ...schema } = z.toJSONSchema(schemaOf(rule));
    let node = root;
    for (const key of parsePath(text)) {
      node.type = 'object';
      node.required = [...new Set([...((node.required ?? []) as string[]), key])];
      const child = (valueAt(node, ['properties', key]) ?? {}) as JsonObject;
      node.properties = { ...(node.properties as JsonObject), [key]: child };
      node = child;
    }
    Object.assign(node, schema);
  }
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: `status.json under contract version ${version}`,
    type: 'object',
    ...root,
  };
}
