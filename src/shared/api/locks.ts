import { z } from 'zod';
import { table } from '../text';
import { command, field, filePatterns, returns } from './define';

/** Asked for, taken by a first edit, or taken with an assignment. */
export type LockCause = 'request' | 'touch' | 'assign';

export interface Lock {
  /** Relative to the project's root. A folder ends in `/**`. */
  pattern: string;
  /** `human` for a lock that the person took with no task. */
  task: string;
  agent: string;
  cause: LockCause;
  at: number;
}

export interface LockWaiter {
  task: string;
  agent: string;
  patterns: string[];
  at: number;
}

export interface HeldLock extends Lock {
  /** Who is in line for it, first to last. */
  /** Each with those of its patterns that this lock stands in the way of. */
  waiters: LockWaiter[];
}

function printLocks(locks: HeldLock[]): string {
  if (locks.length === 0) return 'No locks.';
  const row = (lock: HeldLock): string[] => [
    lock.pattern,
    lock.agent,
    lock.task,
    lock.waiters.map((w) => `${w.agent} (${w.task})`).join(', '),
  ];
  return table([['FILES', 'HOLDER', 'TASK', 'WAITING'], ...locks.map(row)]);
}

export const locksCommands = {
  'lock.acquire': command({
    help: 'Lock files, folders or globs for a task: all or none',
    kind: 'write',
    callers: 'anyone',
    input: {
      files: filePatterns.min(1),
      task: field.task.optional(),
      queue: z.boolean().optional().describe('if held, get in line and be told by mail'),
      wait: z.boolean().optional().describe('if held, wait in line'),
      timeout: field.timeout,
    },
    output: returns<{ task: string; agent: string; files: string[]; granted: boolean }>(),
    cli: {
      name: 'lock',
      print: ({ task, files, granted }) => `${granted ? 'Locked' : 'In line for'} ${files.join(', ')} (${task}).`,
    },
    mcp: { name: 'lock', fields: ['files', 'task', 'queue'] },
  }),
  'lock.release': command({
    help: "Release a task's locks. The person may break anyone's",
    kind: 'write',
    callers: 'anyone',
    input: {
      task: field.task.optional().describe('the task that holds them'),
      files: filePatterns.optional().describe('only these locks'),
    },
    output: returns<{ released: string[] }>(),
    cli: {
      name: 'unlock',
      print: ({ released }) => (released.length ? `Released ${released.join(', ')}.` : 'Nothing was held.'),
    },
  }),
  'lock.list': command({
    help: 'Show who holds what, and who waits',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<HeldLock[]>(),
    cli: { name: 'locks', print: printLocks },
    refreshOn: ['lock.'],
  }),
};

export interface LockRequest {
  /** The agent has edited these files already, so what is in them is its work. */
  late?: boolean;
  task: string;
  agent: string;
  patterns: string[];
  cause: LockCause;
}

export interface LocksEvents {
  /** Every attempt by or for a task, before it is decided. A refused one is recorded by `lock.refused` alone. */
  'lock.requested': LockRequest;
  'lock.granted': LockRequest & { /** It had been refused, and waited in line. */ waited?: boolean };
  'lock.refused': LockRequest & { holder: string; holderTask: string; queued?: boolean };
  'lock.released': { task: string; agent: string; patterns: string[]; why: string };
  'lock.unqueued': { task: string; agent: string; patterns: string[]; why: string };
  'lock.transferred': { task: string; agent: string };
}
