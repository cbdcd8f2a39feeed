import { z } from 'zod';
import { word } from '../config/fields';
import { type BoardView, type Runtime, STATUSES, type Task, type TaskFlag, type TaskStatus, type Wait } from '../task';
import { command, field, returns } from './define';
import { details, taskId } from './task-fields';
import { printBoard, printLine, printList, printTask } from './task-printing';
import { workCommands } from './task-work';

const refreshOn = ['task.', 'lock.', 'message.', 'agent.state', 'team.', 'config.'];
const limit = z.number().int().min(1).max(100_000).optional();
const reason = z.string().trim().max(1000).optional();

export interface Why {
  task: string;
  status: TaskStatus;
  /** The answer in one line. */
  why: string;
  waits: Wait[];
  flags: Task['flags'];
}

export interface ScheduleView {
  name: string;
  cron: string;
  timezone: string | null;
  title: string;
  to: string | null;
  next: string | null;
}

export const tasksCommands = {
  'task.board': command({
    help: 'Show the board',
    kind: 'read',
    callers: 'anyone',
    input: {
      search: field.title.optional().describe('only with this in its id or title'),
      owner: field.name.optional().describe("only this agent's"),
      priority: details.priority,
      pages: z
        .number()
        .int()
        .min(1)
        .max(1000)
        .default(1)
        .describe('each holds, per status, 200 open or 30 ended tasks'),
    },
    output: returns<BoardView>(),
    cli: { name: 'board', print: printBoard },
    refreshOn,
  }),
  'task.list': command({
    help: 'List open tasks and the latest 100 that ended',
    kind: 'read',
    callers: 'anyone',
    input: {
      status: word(STATUSES).optional().describe('only with this status'),
      owner: field.name.optional().describe("only this agent's"),
      parent: taskId.optional().describe('only subtasks of this task'),
      limit: limit.describe('tasks per status; by default 1000 if open and the latest 100 if ended'),
    },
    output: returns<Task[]>(),
    cli: { name: 'task list', print: printList },
    refreshOn,
  }),
  'task.show': command({
    help: 'Show a task with its log',
    kind: 'read',
    callers: 'anyone',
    input: { task: taskId },
    output: returns<Task>(),
    cli: { name: 'task show', args: ['task'], print: printTask },
    refreshOn,
  }),
  'task.why': command({
    help: 'Say what a task is waiting for',
    kind: 'read',
    callers: 'anyone',
    input: { task: taskId },
    output: returns<Why>(),
    cli: { name: 'why', args: ['task'], print: ({ task, status, why }) => `${task} (${status}): ${why}` },
    refreshOn,
  }),
  'task.create': command({
    help: 'Put a task on the board',
    kind: 'write',
    callers: 'anyone',
    input: {
      title: field.title.describe('what it is, in a line'),
      owner: field.name.optional().describe('an agent or a role'),
      ...details,
      parent: taskId.optional().describe('the task that this is a part of'),
    },
    output: returns<Task>(),
    cli: { name: 'task create', print: printLine },
  }),
  'task.update': command({
    help: 'Change a task. An empty text clears a field',
    kind: 'write',
    callers: 'anyone',
    input: {
      task: taskId,
      status: word(STATUSES).optional().describe('todo, doing, review, done, failed or cancelled'),
      title: field.title.optional().describe('what it is, in a line'),
      owner: field.nameOrNone.optional().describe('an agent or a role'),
      ...details,
      blocked: reason.describe('why it is blocked'),
      paused: reason.describe('why it is paused'),
      log: field.text.optional().describe('a line for its log, and the reason for a new status'),
    },
    output: returns<Task>(),
    cli: { name: 'task update', args: ['task'], print: printLine },
  }),
  'task.checkOverdue': command({
    help: 'List open tasks that are past their deadline',
    kind: 'write',
    callers: 'anyone',
    input: { mark: z.boolean().optional().describe('flag them now, and ask the coordinator to act') },
    output: returns<Task[]>(),
    cli: { name: 'task check-overdue', print: (tasks) => (tasks.length ? printList(tasks) : 'Nothing is overdue.') },
  }),
  'task.schedules': command({
    help: 'List the schedules and when each runs next',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<ScheduleView[]>(),
    cli: {
      name: 'task schedules',
      print: (all) =>
        all.map(({ name, cron, title, next }) => `${name}: ${title} · ${cron} · next ${next ?? 'never'}`).join('\n') ||
        'No schedules. Add them under `schedules` in team.yaml.',
    },
    refreshOn: ['config.', 'task.created'],
  }),
  ...workCommands,
};

export interface TasksEvents {
  'task.created': { task: string; agent: string | null; title: string };
  'task.updated': { task: string; fields: string[] };
  'task.logged': { task: string; text: string };
  /** Every change of status. `cycleMs` comes with done: the time since it first started. */
  'task.moved': {
    task: string;
    agent: string | null;
    title: string;
    from: TaskStatus;
    to: TaskStatus;
    reason?: string;
    cycleMs?: number;
  };
  'task.flagged': { task: string; flag: TaskFlag; reason: string | null };
  'task.queued': { task: string; agent: string };
  /** Nothing holds it back any more, and its locks are taken. For any runtime but `terminal`, a run must start it. */
  'task.dispatched': { task: string; agent: string; runtime: Runtime; command: string | null; model: string | null };
  'task.reassigned': { task: string; agent: string | null; previous: string };
  /** A background run reported done. It may yet fail, so the task stays in Doing until that run ends. */
  'task.report_held': { task: string; text: string };
  /** Reported done, and now in Review. */
  'task.reported': { task: string; agent: string | null; text: string };
  /** What `task.reported` is for a step of the planning chain. A listener refuses a wrong result by throwing. */
  'task.submitted': { task: string; agent: string | null; text: string };
  /** For whoever holds the task in Review. */
  'task.approved': { task: string };
  'task.review_requested': { task: string; message: string; reviewers: string[]; file: string | null };
}
