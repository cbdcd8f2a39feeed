import { z } from 'zod';
import { MAX_LIST_ITEMS, MAX_TEXT_CHARS, MAX_TITLE_CHARS, MAX_WILDCARD_PATTERNS } from '../limits';

/** Carries a command's output type. It has no value at run time. */
export interface Returns<Output> {
  readonly output?: Output;
}

export function returns<Output>(): Returns<Output> {
  return {};
}

export interface CliSpec<Output> {
  /** The words after `team`, such as `task create`. */
  name: string;
  /** Input fields given by position. The rest become kebab-case flags. */
  args?: readonly string[];
  /** One-letter flags, by input field. */
  short?: Readonly<Record<string, string>>;
  /** Switches that change only the printing, with their help. */
  switches?: Readonly<Record<string, string>>;
  /** Where two commands share a name, the switch that picks this one. */
  when?: string;
  /** The output for people. Control characters in it are made inert afterwards. */
  print(output: Output, switches: Readonly<Record<string, boolean>>): string;
  /** Joins the pieces of a `--follow` that ends by itself, so that `--json` prints one value. */
  join?(pieces: readonly Output[], last: Output): Output;
  /** Whether this output is a failure, which makes `team` exit 1. */
  failed?(output: Output): boolean;
}

export interface CommandSpec<Shape extends z.ZodRawShape = z.ZodRawShape, Output = unknown> {
  help: string;
  /**
   * A write runs in a transaction and takes `id`, and a signal acts on the hub's process without one. Every command
   * takes `from`. Neither field is declared in `input`.
   */
  kind: 'read' | 'write' | 'signal';
  callers: 'anyone' | 'person';
  input: Shape;
  output: Returns<Output>;
  cli?: CliSpec<Output>;
  /** Offers the command as an MCP tool with just these fields. Each tool costs every agent context: keep them few. */
  mcp?: { name: string; fields: readonly string[] };
  /** For a read: prefixes of the event types after which a view asks again. */
  refreshOn?: readonly string[];
}

export function command<Shape extends z.ZodRawShape, Output>(
  spec: CommandSpec<Shape, Output>,
): CommandSpec<Shape, Output> {
  return spec;
}

const NOT_BLANK = [/\S/, 'must not be empty'] as const;

/** The fields in which letter case makes no other request. A field that is derived from one inherits that. */
const caseless = z.registry<{ caseless: true }>();
const ignoringCase = (text: z.ZodString): z.ZodString => text.register(caseless, { caseless: true });

/** Whether a field, or each item of its list, is the same in any letter case. */
export function ignoresCase(schema: z.core.$ZodType): boolean {
  const isWrapped = schema instanceof z.ZodOptional || schema instanceof z.ZodArray;
  return isWrapped ? ignoresCase(schema.unwrap()) : caseless.get(schema) !== undefined;
}

export function taskField(complaint = 'must be up to 64 letters, digits, "_", "." or "-", such as T1'): z.ZodString {
  return ignoringCase(
    z
      .string()
      .trim()
      .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u, complaint),
  );
}

/** Fields that many commands share. */
export const field = {
  name: ignoringCase(z.string().trim().min(1).max(64)),
  /** An empty one stands for nobody. */
  nameOrNone: ignoringCase(z.string().trim().max(64)),
  task: taskField(),
  title: z.string().trim().min(1).max(MAX_TITLE_CHARS),
  text: z
    .string()
    .max(MAX_TEXT_CHARS)
    .regex(...NOT_BLANK),
  timeout: z.number().positive().max(86_400).default(60).describe('seconds to wait'),
};

/** On the command line a list is comma-separated or repeated; `.meta({ split: false })` keeps commas in its items. */
export function list<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).max(MAX_LIST_ITEMS);
}

/** Files, folders and globs. */
export const filePatterns = list(z.string().trim().min(1).max(1024)).check(({ value, issues }) => {
  // The comma in src/{a,b}.js parts it into two names that no file has.
  if (value.some((pattern) => /\{[^}]*$/.test(pattern)) && value.some((pattern) => /^[^{]*\}/.test(pattern)))
    issues.push({ code: 'custom', input: value, message: 'cannot expand braces; name each file, or use *' });
  if (value.filter((pattern) => /[*?]/.test(pattern)).length <= MAX_WILDCARD_PATTERNS) return;
  const message = `up to ${MAX_WILDCARD_PATTERNS} may have wildcards; name a folder instead`;
  issues.push({ code: 'too_big', origin: 'array', maximum: MAX_WILDCARD_PATTERNS, input: value, message });
});
