import { z } from 'zod';
import { MAX_NESTING } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';

const KINDS: Record<string, string> = {
  array: 'a list, such as ["a", "b"]',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'an object of named fields',
  record: 'an object of named fields',
  string: 'text',
};
const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

/** Plain words in place of zod's stock messages. A message that a schema gives itself stays. */
function plainly(issue: z.core.$ZodIssue): string | undefined {
  if (!/^(Invalid input: |Too (big|small): )/.test(issue.message)) return undefined;
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === 'too_big') {
    const unit = UNITS[issue.origin];
    if (unit) return `may have up to ${issue.maximum} ${unit}`;
    return `must be ${issue.inclusive ? 'at most' : 'under'} ${issue.maximum}`;
  }
  if (issue.code !== 'too_small') return undefined;
  if (issue.origin in UNITS) return issue.minimum === 1 ? 'must not be empty' : undefined;
  return `must be ${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}`;
}

/** One problem in words, such as `to.0: must be text`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const where = issue.path.join('.');
  if (issue.code === 'invalid_type' && issue.message.endsWith('received undefined')) return `${where} is required`;
  if (issue.code === 'invalid_type' && issue.message.endsWith('received null')) return `${where || 'it'} is empty`;
  const message =
    issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : (plainly(issue) ?? issue.message);
  return oneLine(where ? `${where}: ${message}` : message, 300);
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}

/** Checks a command's input. A caller who invents a field is told which ones there are. */
export function validate<Schema extends z.ZodObject>(name: string, schema: Schema, input: unknown): z.output<Schema> {
  if (nestsDeeper(input, MAX_NESTING))
    throw new Refusal('too_large', `${name}: input may nest up to ${MAX_NESTING} levels deep.`);
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { issues } = result.error;
  const tooLarge = issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number');
  const fields = issues.some((issue) => issue.code === 'unrecognized_keys')
    ? ` It takes: ${Object.keys(schema.shape).join(', ') || 'nothing'}.`
    : '';
  throw new Refusal(
    tooLarge ? 'too_large' : 'invalid',
    `${name}: ${issues.slice(0, 5).map(describeIssue).join('; ')}.${fields}`,
  );
}

/** The fields that every command takes beside its own. */
export const envelope = {
  id: z.string().min(1).max(256).optional().describe('a key that makes a repeat of this call do nothing twice'),
  from: z.string().min(1).max(64).optional().describe('act as this agent, under its rules (the person only)'),
};
