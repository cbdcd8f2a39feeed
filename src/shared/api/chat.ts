import { z } from 'zod';
import { command, field, returns } from './define';

/** What the hub says in the room, or in the place of an answer that did not come. */
export interface ChatNote {
  kind: 'silent' | 'failed' | 'exited' | 'quota' | 'restarted' | 'timeout' | 'unknown' | 'star' | 'paused';
  detail?: string;
}

/**
 * One agent's part in answering a post. `held` waits for an earlier step, `queued` for the agent to be free, and
 * `paused` for the person to resume a loop. `skipped` was taken by another agent, or withdrawn. `silent` was read
 * and left unanswered.
 */
export type AskState =
  'held' | 'queued' | 'sent' | 'paused' | 'thinking' | 'answered' | 'silent' | 'failed' | 'skipped';

export interface ChatPost {
  id: string;
  /** Its place in the room: 1, 2, 3, … with no gaps. */
  seq: number;
  from: string;
  text: string;
  at: number;
  /** Rises with each post, and again when a placeholder is replaced. */
  cursor: number;
  /** A placeholder, whose text is "…" until the answer takes its place. */
  pending: boolean;
  note: ChatNote | null;
  /** Whether `chat.retry` would ask again. */
  retriable: boolean;
  /** The task that was made of it. */
  task: string | null;
  /** The tasks that its text names. */
  tasks: string[];
  receipts: { agent: string; state: AskState; why: string | null }[];
}

interface Posted {
  id: string;
  seq: number;
}

const position = z.number().int().min(0).optional();
const post = z.number().int().min(1).describe('the seq of the message');

function printPost({ seq, from, text }: ChatPost): string {
  return `#${seq} ${from}: ${text.replaceAll('\n', '\n  ')}`;
}

export const chatCommands = {
  'chat.send': command({
    help: 'Write in the group chat: @name or @role wakes that agent, @all the first free one, @each everyone',
    kind: 'write',
    callers: 'anyone',
    input: {
      text: field.text.describe('the message'),
      corr: z.string().optional().describe('the id of the mail that this answers; by default the oldest that you read'),
    },
    output: returns<Posted & { to: string[]; held?: string }>(),
    cli: {
      name: 'chat',
      args: ['text'],
      print: ({ seq, to, held }) =>
        `Posted as #${seq}${to.length > 0 ? `, for ${to.join(', ')}` : ''}${held ? `, but ${held}` : ''}.`,
    },
  }),
  'chat.history': command({
    help: 'Print the group chat, oldest first',
    kind: 'read',
    callers: 'anyone',
    input: {
      limit: z.number().int().min(1).max(1_000_000).default(100).describe('how many; the newest unless --after'),
      after: position.describe('only what stands after this seq'),
      before: position.describe('only what stands before this seq'),
      cursor: position.describe('only what was said or replaced since this cursor, without placeholders'),
      search: z.string().trim().min(1).max(1000).optional().describe('only messages that hold this text'),
      follow: z.boolean().optional().describe('keep printing messages as they come'),
    },
    output: returns<ChatPost[]>(),
    cli: { name: 'chat', when: 'history', print: (posts) => posts.map(printPost).join('\n') || 'No messages.' },
    refreshOn: ['chat.', 'message.', 'agent.', 'task.created'],
  }),
  'chat.summary': command({
    help: 'Count the messages, and those that you have not read',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<{ last: number; cursor: number; unread: number; firstUnread: number | null }>(),
    refreshOn: ['chat.'],
  }),
  'chat.mark_read': command({
    help: 'Mark the chat as read up to a cursor',
    kind: 'write',
    callers: 'person',
    input: { cursor: z.number().int().min(0) },
    output: returns<null>(),
  }),
  'chat.retry': command({
    help: 'Ask an agent again for a chat answer that failed',
    kind: 'write',
    callers: 'person',
    input: { post },
    output: returns<{ agent: string }>(),
    cli: { name: 'chat-retry', args: ['post'], print: ({ agent }) => `Asked ${agent} again.` },
  }),
  'chat.make_task': command({
    help: 'Make a task of a chat message',
    kind: 'write',
    callers: 'person',
    input: { post },
    output: returns<{ task: string }>(),
    cli: { name: 'task from-chat', args: ['post'], print: ({ task }) => `Created ${task}.` },
  }),
};

export interface ChatEvents {
  /** A new post, or a placeholder replaced. */
  'chat.posted': { post: number; from: string };
  'chat.read': { cursor: number };
  'chat.task_made': { post: number; task: string };
  'chat.paused': { agents: string[] };
  'chat.resumed': { agents: string[] };
}
