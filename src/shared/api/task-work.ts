import { z } from 'zod';
import { word } from '../config/fields';
import { CHANGE_TYPES, RUNTIMES, type Task } from '../task';
import { type AttentionItem, printItem } from './attention';
import type { Sent } from './bus';
import { command, field, list, returns, taskField } from './define';
import { details, taskId } from './task-fields';
import { printLine, printList } from './task-printing';

/** Handing work out, and reporting on it. */
export const workCommands = {
  'task.assign': command({
    help: 'Give a task to an agent, creating it if it is new',
    kind: 'write',
    callers: 'anyone',
    input: {
      to: field.name.regex(/^[^,]*$/, 'must be one agent, since a task has one owner').describe('the agent'),
      task: taskId.optional(),
      title: field.title.optional().describe('what it is, in a line'),
      text: details.brief.describe('the same as --brief'),
      ...details,
    },
    output: returns<Task>(),
    cli: { name: 'assign', print: printLine },
  }),
  'task.dispatch': command({
    help: 'Start a task, or create one and start it',
    kind: 'write',
    callers: 'anyone',
    input: {
      task: taskField('must be an id, such as T1. A new task takes --title, and files take quotes and commas')
        .optional()
        .describe('the task, such as T1'),
      title: field.title.optional().describe('the title of a new task'),
      agent: field.name.optional().describe('an agent or a role; by default its owner, or else by the routing table'),
      ...details,
      runtime: word(RUNTIMES).optional().describe('terminal, headless, acp, process or tmux'),
      command: field.text.optional().describe('the shell line for process or tmux (the person only)'),
      wait: z.boolean().optional().describe('return when the task has ended, or waits for the person'),
      timeout: field.timeout,
    },
    output: returns<Task & { needs?: AttentionItem[] }>(),
    cli: {
      name: 'dispatch',
      args: ['task'],
      print: ({ needs = [], ...task }) =>
        [printLine(task), task.conclusion, task.status === 'done' && task.logs.at(-1)?.text, ...needs.map(printItem)]
          .filter(Boolean)
          .join('\n'),
      failed: ({ status, needs }) => status === 'failed' || status === 'cancelled' || needs !== undefined,
    },
  }),
  'task.claim': command({
    help: 'Take a task, or your next one, and start it',
    kind: 'write',
    callers: 'anyone',
    input: { task: taskId.optional() },
    output: returns<Task & { briefing: string }>(),
    cli: { name: 'task claim', args: ['task'], print: ({ briefing }) => briefing },
  }),
  'task.split': command({
    help: 'Split a task into subtasks that run side by side; its owner gets all their results at once',
    kind: 'write',
    callers: 'anyone',
    input: {
      task: taskId,
      subtasks: z
        .array(z.strictObject({ title: field.title, owner: field.name.optional(), ...details }))
        .min(1)
        .max(100)
        .describe('JSON: [{"title":"…","owner":"A","brief":"…","files":["…"]}]'),
    },
    output: returns<Task[]>(),
    cli: { name: 'task split', args: ['task'], print: printList },
  }),
  'task.review': command({
    help: 'Ask agents to review a task or a document',
    kind: 'write',
    callers: 'anyone',
    input: {
      to: list(field.name).min(1).describe('the reviewers'),
      task: taskId,
      file: z.string().trim().min(1).max(4096).optional().describe('the document to review'),
      text: field.text.optional().describe('what to look for'),
    },
    output: returns<Sent & { task: string }>(),
    cli: { name: 'review', print: ({ id, task }) => `Asked for a review of ${task} (${id}).` },
  }),
  'task.progress': command({
    help: 'Report progress',
    kind: 'write',
    callers: 'anyone',
    input: {
      task: field.task,
      percent: z.number().min(0).max(100).optional().describe('0 to 100'),
      step: field.title.optional().describe('what you are doing'),
    },
    output: returns<Task>(),
    cli: { name: 'progress', print: printLine },
    mcp: { name: 'progress', fields: ['task', 'percent', 'step'] },
  }),
  'task.done': command({
    help: 'Report a task finished',
    kind: 'write',
    callers: 'anyone',
    input: { task: field.task, text: field.text.optional().describe('a short conclusion') },
    output: returns<Task>(),
    cli: { name: 'done', print: printLine },
    mcp: { name: 'done', fields: ['task', 'text'] },
  }),
  'task.fail': command({
    help: 'Give a task up',
    kind: 'write',
    callers: 'anyone',
    input: { task: field.task, reason: field.text.describe('why') },
    output: returns<Task>(),
    cli: { name: 'fail', print: printLine },
    mcp: { name: 'fail', fields: ['task', 'reason'] },
  }),
  'task.approve': command({
    help: 'Accept a task in review, or a design',
    kind: 'write',
    callers: 'person',
    input: { task: taskId },
    output: returns<Task>(),
    cli: { name: 'approve', args: ['task'], print: printLine },
  }),
  'task.notify': command({
    help: 'Tell the tasks that use an interface that it changes',
    kind: 'write',
    callers: 'anyone',
    input: {
      task: taskId.describe('the task that changes it'),
      interface: field.title.describe('such as "POST /api/login"'),
      changeType: word(CHANGE_TYPES).describe('add, modify or remove'),
      text: field.text.optional().describe('what is different'),
    },
    output: returns<Sent & { to: string[]; tasks: string[] }>(),
    cli: {
      name: 'notify',
      short: { changeType: 'c' },
      print: ({ id, to, tasks }) =>
        tasks.length === 0
          ? `Recorded as ${id}. No other task is affected.`
          : `${id} affects ${tasks.join(', ')}${to.length > 0 ? ` and went to ${to.join(', ')}` : ''}.`,
    },
  }),
};
