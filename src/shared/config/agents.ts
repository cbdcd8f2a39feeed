import { z } from 'zod';
import { nameField, word } from './fields';

export const ENGINES = ['claude', 'codex', 'gemini', 'opencode', 'acp', 'command', 'manual'] as const;

export const agentFields = {
  role: nameField,
  engine: word(ENGINES),
  model: z.string().optional(),
  command: z.array(z.coerce.string()).min(1).optional(),
  ready: z.string().optional(),
};

export const agentsSettings = {};
