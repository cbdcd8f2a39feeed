import { z } from 'zod';
import { oneLine, table } from '../text';
import { type CommandSpec, command, field, list, returns } from './define';

/** From the coordinator to members. */
export const DOWN_TYPES = ['assign', 'review', 'answer', 'verify'] as const;
/** From members back. */
export const UP_TYPES = ['report', 'clarify', 'done', 'fail'] as const;
/** `say` and `chat` are free text, `notify` is an interface change, and a `notice` is the hub's own word. */
export type MessageType =
  (typeof DOWN_TYPES)[number] | (typeof UP_TYPES)[number] | 'say' | 'chat' | 'notify' | 'notice';

export type ReceiptState = 'stored' | 'delivered' | 'processed' | 'failed';

export interface Message {
  id: string;
  seq: number;
  type: MessageType;
  from: string;
  to: string[];
  task: string | null;
  /** The id of the message that this one answers. */
  corr: string | null;
  text: string;
  /** The checked fields of a typed message, such as an assignment's files. */
  body: Record<string, unknown> | null;
  at: number;
}

export interface Receipt {
  agent: string;
  state: ReceiptState;
  /** With `failed`: the hub called it off, so there is nothing to retry. */
  withdrawn?: true;
  /** Why it waits, or why it failed. */
  why: string | null;
  /** How often it was handed to the agent's CLI. */
  attempts: number;
  /** When its state last changed or it was last handed over. */
  at: number;
}

export interface TrackedMessage extends Message {
  receipts: Receipt[];
}

export interface Sent {
  id: string;
  seq: number;
  /** Why it is not on its way, where it is not. */
  held?: string;
}

const printSent = ({ id, seq, held }: Sent): string => `Stored as ${id} (#${seq})${held ? `, but ${held}` : ''}.`;

function printMessage({ id, type, from, task, corr, text }: Message): string {
  const head = [id, `${type} from ${from}`, task && `task ${task}`, corr && `answers ${corr}`]
    .filter(Boolean)
    .join(' · ');
  return `${head}\n${text.replace(/^/gm, '  ')}`;
}

const messageId = z.string().trim().min(1).max(64);
const sending = {
  corr: messageId.optional().describe('the id of the message that this answers'),
  text: field.text.describe('the message'),
  wait: z.enum(['delivered', 'processed']).optional().describe('return only when every recipient has got this far'),
  timeout: field.timeout,
};

const replying = {
  task: field.task.describe('the task that this is about'),
  to: list(field.name).optional().describe('who gets it; by default whoever it answers'),
  ...sending,
};

function reply(name: 'report' | 'clarify' | 'answer' | 'verify', help: string): CommandSpec<typeof replying, Sent> {
  return command({
    help,
    kind: 'write',
    callers: 'anyone',
    input: replying,
    output: returns<Sent>(),
    cli: { name, print: printSent },
  });
}

export const busCommands = {
  'message.send': command({
    help: 'Send free text to agents or to human',
    kind: 'write',
    callers: 'anyone',
    input: {
      to: list(field.name).min(1).describe('who gets it'),
      task: field.task.optional().describe('the task that this is about'),
      ...sending,
    },
    output: returns<Sent>(),
    cli: { name: 'say', print: printSent },
    mcp: { name: 'say', fields: ['to', 'text', 'task', 'corr'] },
  }),
  'message.report': reply('report', 'Report findings on a task to the coordinator'),
  'message.clarify': reply('clarify', 'Ask the coordinator a question about a task'),
  'message.answer': reply('answer', "Answer a member's question"),
  'message.verify': reply('verify', 'Ask members to verify a revision'),
  'message.inbox': command({
    help: 'Read mail not yet acknowledged, oldest first',
    kind: 'write',
    callers: 'anyone',
    input: {
      agent: field.name.optional().describe('whose inbox (the person only)'),
      limit: z.number().int().min(1).max(1_000_000).default(100).describe('how many'),
      follow: z.boolean().optional().describe('keep printing mail as it comes'),
    },
    output: returns<Message[]>(),
    cli: { name: 'inbox', print: (mail) => mail.map(printMessage).join('\n\n') || 'No mail.' },
    mcp: { name: 'inbox', fields: [] },
  }),
  'message.ack': command({
    help: 'Mark messages as processed',
    kind: 'write',
    callers: 'anyone',
    input: {
      messages: list(messageId).min(1),
      agent: field.name.optional().describe('the manual agent to acknowledge for (the person only)'),
    },
    output: returns<{ processed: string[] }>(),
    cli: { name: 'ack', args: ['messages'], print: ({ processed }) => `Acknowledged ${processed.join(', ')}.` },
    mcp: { name: 'ack', fields: ['messages'] },
  }),
  'message.list': command({
    help: 'List mail with its receipts, newest first',
    kind: 'read',
    callers: 'person',
    input: {
      task: field.task.optional().describe('only about this task'),
      agent: field.name.optional().describe('only to this agent'),
      state: z.enum(['stored', 'delivered', 'failed']).optional().describe('only with a receipt in this state'),
      limit: z.number().int().min(1).max(1000).default(100).describe('how many'),
    },
    output: returns<TrackedMessage[]>(),
    cli: {
      name: 'mail list',
      print: (mail) =>
        table([
          ['ID', 'TYPE', 'FROM', 'TO', 'STATE', 'WHY', 'TEXT'],
          ...mail.flatMap((m) =>
            m.receipts.map((r) => [m.id, m.type, m.from, r.agent, r.state, r.why, oneLine(m.text, 50)]),
          ),
        ]),
    },
    refreshOn: ['message.', 'agent.'],
  }),
  'message.retry': command({
    help: 'Try failed mail again, or redirect it',
    kind: 'write',
    callers: 'anyone',
    input: { message: messageId, to: field.name.optional().describe('send it to this agent instead') },
    output: returns<Sent>(),
    cli: { name: 'mail retry', args: ['message'], print: printSent },
  }),
};

/** What the events of one receipt carry. `agent` is the recipient. */
export interface ReceiptChange {
  message: string;
  agent: string;
  type: MessageType;
  from: string;
  task: string | null;
}

export interface BusEvents {
  'message.stored': { message: string } & Omit<Message, 'id' | 'seq' | 'at'>;
  /** Handed to the agent's CLI, which proves nothing yet. */
  'message.attempted': ReceiptChange & { attempt: number; channel: string };
  /** The first acknowledgement. */
  'message.delivered': ReceiptChange & { proof: string };
  /** The second acknowledgement. It never comes without the first. */
  'message.processed': ReceiptChange & { how: string };
  'message.failed': ReceiptChange & { why: string };
  /** A failed receipt is waiting again. */
  'message.requeued': ReceiptChange;
  /** A receipt was closed unread, since what it asked for no longer stands. */
  'message.withdrawn': ReceiptChange & { why: string };
}
