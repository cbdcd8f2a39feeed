import { z } from 'zod';
import { table } from '../text';
import { command, field, returns } from './define';

/** One entry of the Needs you list. */
export interface AttentionItem {
  /** Names the thing that waits. Raising the same key again replaces the entry. */
  key: string;
  kind: string;
  title: string;
  detail?: string;
  agent?: string;
  task?: string;
  /** The answers on offer, the usual one first. With none, the entry goes when its cause does. */
  actions: string[];
  /** Actions that need a value, and whether that is free text or an agent's name. */
  asks?: Record<string, 'text' | 'agent'>;
  /** Whatever the feature that raised it needs to act on the answer. */
  data?: Record<string, unknown>;
  at: number;
}

export const attentionCommands = {
  'attention.list': command({
    help: 'List what waits for you',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<AttentionItem[]>(),
    cli: {
      name: 'needs',
      print: (items) =>
        items.length === 0
          ? 'Nothing needs you.'
          : `${table([['KEY', 'WHAT', 'ANSWERS'], ...items.map((i) => [i.key, i.title, i.actions.join(', ')])])}\n\nAnswer with: team resolve KEY ANSWER`,
    },
    refreshOn: ['attention.'],
  }),
  'attention.answer': command({
    help: 'Answer something that waits for you',
    kind: 'write',
    callers: 'person',
    input: {
      key: z.string(),
      action: z.string(),
      value: field.text.optional().describe('the text or agent that the answer asks for'),
    },
    output: returns<{ key: string; action: string }>(),
    cli: { name: 'resolve', args: ['key', 'action', 'value'], print: ({ key, action }) => `${key}: ${action}` },
  }),
};

export interface AttentionEvents {
  'attention.raised': { key: string; kind: string; title: string; agent?: string; task?: string };
  'attention.cleared': { key: string; action?: string; agent?: string; task?: string };
}
