import { InvalidArgumentError } from 'commander';
import { z } from 'zod';
import type { CommandSpec } from '../../../shared/api/define';
import { jsonOrText } from '../../../shared/text';
import { envelope } from '../../core/validate';

type Schema = z.core.JSONSchema.JSONSchema;

/** One input field, as the command line takes it. */
export interface Field {
  key: string;
  help: string;
  required: boolean;
  /** A switch has no value. */
  shape: 'switch' | 'one' | 'many';
  default: unknown;
  /** Shown in the help in place of the value. */
  placeholder: string;
  parse(text: string, earlier: unknown): unknown;
}

export const kebab = (key: string): string =>
  key.replace(/[A-Z]|_(.)/g, (upper, after) => `-${after ?? upper.toLowerCase()}`);

/** A nullable field is given as its plain kind. */
function plain(schema: Schema): Schema {
  const kinds = schema.anyOf?.filter(({ type }) => type !== 'null');
  return kinds?.length === 1 ? { ...schema, ...kinds[0] } : schema;
}

function parseOne(schema: Schema, text: string): unknown {
  if (schema.enum) {
    const choice = schema.enum.find((value) => String(value).toLowerCase() === text.toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(`Choose one of: ${schema.enum.join(', ')}.`);
    return choice;
  }
  if (schema.type === 'number' || schema.type === 'integer') {
    if (!text.trim() || Number.isNaN(Number(text))) throw new InvalidArgumentError('It must be a number.');
    return Number(text);
  }
  return schema.type === 'string' ? text : jsonOrText(text);
}

function parseMany(schema: Schema, text: string): unknown[] {
  const item = (schema.items ?? {}) as Schema;
  if (item.type !== 'string') return [parseOne(item, text)].flat();
  const texts = schema.split === false ? [text] : text.split(',').map((part) => part.trim());
  return texts.filter(Boolean).map((part) => parseOne(item, part));
}

/** Letting the last of two texts win would drop the first without a word. */
function parseSingle(schema: Schema, text: string, earlier: unknown): unknown {
  const value = parseOne(schema, text);
  if (typeof earlier !== 'string' || earlier === value) return value;
  if (schema.lines) return `${earlier}\n${value}`;
  throw new InvalidArgumentError('It takes one value, and was given two.');
}

function toField(key: string, schema: Schema, required: boolean): Field {
  const many = schema.type === 'array';
  return {
    key,
    help: schema.description ?? '',
    required,
    shape: schema.type === 'boolean' ? 'switch' : many ? 'many' : 'one',
    default: schema.default,
    placeholder:
      schema.enum?.join('|') ??
      (many ? 'list' : schema.type === 'number' || schema.type === 'integer' ? 'number' : kebab(key)),
    parse(given, earlier) {
      // "$(cat file)" brings the file's byte order mark along.
      const text = given.replace(/^\ufeff/, '');
      return many
        ? [...((earlier as unknown[]) ?? []), ...parseMany(schema, text)]
        : parseSingle(schema, text, earlier);
    },
  };
}

export function jsonSchemaOf(shape: z.ZodRawShape): Schema {
  return z.toJSONSchema(z.object(shape), { io: 'input', unrepresentable: 'any' });
}

const known = new WeakMap<CommandSpec, Field[]>();

export function fieldsOf(spec: CommandSpec): Field[] {
  let fields = known.get(spec);
  if (!fields) {
    const { properties = {}, required = [] } = jsonSchemaOf({
      ...spec.input,
      ...(spec.kind === 'write' && { id: envelope.id }),
      ...(spec.callers === 'anyone' && { from: envelope.from }),
    });
    fields = Object.entries(properties).map(([key, schema]) =>
      toField(key, plain(schema as Schema), required.includes(key)),
    );
    known.set(spec, fields);
  }
  return fields;
}
