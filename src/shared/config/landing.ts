import { z } from 'zod';
import { nameField, word } from './fields';

/** YAML reads `run: true` as a boolean, though it is a fine shell line. */
const shellLine = z.preprocess(
  (value) => (typeof value === 'boolean' ? String(value) : value),
  z.string().trim().min(1),
);

const insideProject = z
  .string()
  .trim()
  .min(1)
  .refine((path) => !/^([/\\~]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path), 'must be a path inside the project');

const check = z.strictObject({
  run: shellLine.describe('the shell line; exit 0 is a pass'),
  coverage: insideProject.optional().describe('the coverage report that it writes'),
  timeout: z.number().positive().max(86_400).default(900).describe('seconds until it is ended and counts as failed'),
});

const reviewRule = z.strictObject({
  of: nameField.optional().describe('the agent or role whose work this covers; everyone by default'),
  by: nameField.describe('the agent or role that reviews'),
  checklist: z.record(nameField, z.string().trim().min(1)).optional().describe('assertions, each under a short name'),
  rounds: z.number().int().min(1).max(20).default(3).describe('failed reviews until the person decides'),
  stronger_model: z.string().optional().describe("the author's model for the revision after a failed review"),
});

export const landingSettings = {
  isolation: word(['shared', 'worktree']).default('shared'),
  branch: z.string().trim().min(1).optional().describe('where tasks are committed; by default the branch at first run'),
  checks: z.record(z.string().trim().min(1).max(64), check).default({}),
  setup: shellLine.optional().describe('prepares a new worktree, such as `npm ci`'),
  copy: z.array(insideProject).default(['.env']).describe('ignored files that every worktree gets a copy of'),
  review: z.array(reviewRule).default([]).describe('the first rule that covers the author applies'),
};

export type CheckConfig = z.output<typeof check>;
export type ReviewRule = z.output<typeof reviewRule>;
