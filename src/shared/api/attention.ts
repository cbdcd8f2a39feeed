import { z } from 'zod';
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

/** The detail is shown whole, since it is what the person decides on: a question, a command, a check's output. */
export function printItem({ key, kind, agent, title, detail, actions, asks }: AttentionItem): string {
  const answers = actions.map((action) => [action, asks?.[action]?.toUpperCase()].filter(Boolean).join(' '));
  const answer = actions.length > 0 ? [`Answer with: team resolve ${key} ${answers.join(' | ')}`] : [];
  if (kind === 'dialog') answer.push(`Answer in its tile, or with: team attach ${agent}`);
  return [title, ...(detail ? detail.trimEnd().split('\n') : []), ...answer].join('\n  ');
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
      print: (items) => items.map(printItem).join('\n\n') || 'Nothing needs you.',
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
