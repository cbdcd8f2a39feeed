import { z } from 'zod';
import { nameField, word } from './fields';

export const ENGINES = ['claude', 'codex', 'gemini', 'opencode', 'acp', 'command', 'manual'] as const;
export type EngineName = (typeof ENGINES)[number];

const words = z.array(
  z.coerce.string(),
  'must be a list of words, with every quote closed. In the file that is [sh, run.sh]',
);
const variables = z.record(z.string(), z.coerce.string());

const mcpServer = z.union(
  [
    z.strictObject({ command: words.min(1), env: variables.optional() }),
    z.strictObject({ url: z.url(), headers: variables.optional() }),
  ],
  'needs either `command`, a list of the program and its arguments, or `url`',
);
export type McpServer = z.output<typeof mcpServer>;

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

export const agentFields = {
  role: nameField,
  engine: word(ENGINES),
  model: z.string().optional(),
  fallback: nameField.optional().describe("the agent that takes over its tasks when its account's quota is used up"),
  command: words.min(1).optional().describe('the program and its arguments, for the command and acp engines'),
  ready: z
    .string()
    .refine(isPattern, 'must be a regular expression')
    .optional()
    .describe("matches the last line on a command agent's screen when it is at its prompt"),
  args: words.optional().describe("more arguments for the agent's CLI"),
  env: variables.optional().describe("more variables for the agent's process"),
  permission_mode: z.string().optional().describe("replaces the CLI's own permission or approval mode"),
  sandbox: z.string().optional().describe("replaces the CLI's own sandbox mode"),
  mcp: z.record(nameField, mcpServer).optional().describe('more MCP servers, by name'),
  skills: z.array(z.string()).optional().describe('skills that the role prompt tells the agent to use'),
};

export const agentsSettings = {
  allow: z
    .array(z.string().min(1))
    .default([])
    .describe('permission requests granted without asking: checks, own-edits, or what Always wrote'),
  remind_after: z.number().positive().default(30).describe('seconds that an agent may idle while it owes an answer'),
};
