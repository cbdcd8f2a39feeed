import { z } from 'zod';
import { MAX_NESTING } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { describeIssue, plainly } from './plain-issues';

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}

/** Checks a command's input. A caller who invents a field is told which ones there are. */
export function validate<Schema extends z.ZodObject>(name: string, schema: Schema, input: unknown): z.output<Schema> {
  if (nestsDeeper(input, MAX_NESTING))
    throw new Refusal('too_large', `${name}: input may nest up to ${MAX_NESTING} levels deep.`);
  const result = schema.safeParse(input, { error: plainly });
  if (result.success) return result.data;
  const { issues } = result.error;
  const tooLarge = issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number');
  throw new Refusal(
    tooLarge ? 'too_large' : 'invalid',
    `${name}: ${issues.slice(0, 5).map(describeIssue).join('; ')}.`,
  );
}

/** The fields that every command takes beside its own. */
export const envelope = {
  id: z.string().min(1).max(256).optional().describe('a key that makes a repeat of this call do nothing twice'),
  from: z.string().min(1).max(64).optional().describe('act as this agent, under its rules (the person only)'),
};
