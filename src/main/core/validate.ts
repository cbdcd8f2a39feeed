import { z } from 'zod';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';

/** One problem in words, such as `to.0: expected string`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const where = issue.path.join('.');
  if (issue.code === 'invalid_type' && issue.message.endsWith('received undefined')) return `${where} is required`;
  const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return oneLine(where ? `${where}: ${message}` : message, 300);
}

/** Checks a command's input. A caller who invents a field is told which ones there are. */
export function validate(name: string, schema: z.ZodObject, input: unknown): Record<string, unknown> {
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
