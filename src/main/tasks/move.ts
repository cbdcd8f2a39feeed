import { HUB } from '../../shared/names';
import { hasEnded, type TaskFlag, type TaskRecord, type TaskStatus } from '../../shared/task';
import { cut } from '../../shared/text';
import type { Board } from './board';

const MAX_CONCLUSION_CHARS = 2000;
const MAX_OUTPUTS = 200;

export interface MoveOptions {
  reason?: string;
  /** For done: nothing but the person's word stands behind it. */
  unchecked?: boolean;
  /** For done: the paths that it changed. By default, those that it had locked. */
  outputs?: string[];
  /** For todo: it starts over at once, on what is already in its files. */
  keepLocks?: boolean;
}

export function concluded(text: string): string {
  return cut(text.trim(), MAX_CONCLUSION_CHARS);
}

function effectsOf(task: TaskRecord, to: TaskStatus, now: number, options: MoveOptions): Partial<TaskRecord> {
  const { reason, unchecked = false, outputs = task.files } = options;
  const ended = { endedAt: now, dispatch: null, flags: {}, changes: [] };
  switch (to) {
    case 'todo':
      return { dispatch: null, percent: 0, step: null, conclusion: null };
    case 'doing':
      return {
        startedAt: task.startedAt ?? now,
        conclusion: null,
        // One that is moved here from the queue has had no assignment, like one that was never dispatched.
        dispatch: task.dispatch === 'sent' ? 'sent' : null,
        // What it had reported no longer holds for one that comes back.
        ...(task.status !== 'todo' && { percent: 0, step: null }),
      };
    case 'review':
      return { dispatch: task.dispatch && 'sent' };
    case 'done':
      return { ...ended, percent: 100, unchecked, outputs: outputs.slice(0, MAX_OUTPUTS) };
    case 'failed':
    case 'cancelled':
      return { ...ended, conclusion: reason ? concluded(reason) : null };
  }
}

/** A write: the one place where a status changes. Whether the caller may ask for it is decided before. */
export function move(board: Board, id: string, to: TaskStatus, options: MoveOptions = {}): TaskRecord {
  const { records, store, locks, clock } = board;
  const before = records.get(id);
  if (before.status === to) return before;
  const now = clock.now();
  const { reason } = options;
  const { title, owner, startedAt, createdAt } = records.patch(id, {
    status: to,
    note: null,
    reported: false,
    unchecked: false,
    endedAt: null,
    activeAt: now,
    flags: { ...before.flags, stalled: undefined },
    ...effectsOf(before, to, now, options),
  });
  records.log(id, `${before.status} → ${to}${options.unchecked ? ' (unchecked)' : ''}${reason ? `: ${reason}` : ''}`);
  const cycleMs = to === 'done' ? now - (startedAt ?? createdAt) : undefined;
  if (hasEnded(to) || to === 'todo') {
    dropAssignment(board, before, `${before.id} is ${to}`);
    if (!options.keepLocks) locks.release(before.id, `${before.id} is ${to}`);
  }
  store.emit('task.moved', { task: before.id, agent: owner, title, from: before.status, to, reason, cycleMs });
  if (to === 'cancelled') cancelParts(board, before.id);
  return records.get(id);
}

/** Closes the assign message, unless its owner has processed it, so that nobody starts on work that is off. */
export function dropAssignment({ records, bus }: Board, { id, owner, assignment }: TaskRecord, why: string): void {
  if (!assignment || !owner) return;
  records.patch(id, { assignment: null });
  bus.receipts.withdraw(owner, [assignment], why);
}

/** Tells an owner who is at work on a task that someone else took it away. */
export function callOff({ bus, store, config }: Board, task: TaskRecord, what: string): void {
  const { id, owner, status, runtime } = task;
  if (!owner || status !== 'doing' || runtime !== 'terminal') return;
  if (owner === store.actor.name || !config.findAgent(owner)) return;
  const text = `${id} ${what} by ${store.actor.name}. Stop work on it, and do not report it.`;
  bus.send({ type: 'notice', from: HUB, to: [owner], task: id, text });
}

/** A write: ends a task, and tells an owner who is at work on it to stop. */
export function cancel(board: Board, id: string, reason: string): TaskRecord {
  callOff(board, board.records.get(id), 'was cancelled');
  return move(board, id, 'cancelled', { reason });
}

/** A write: cancels the open subtasks of a task that has ended. */
export function cancelParts(board: Board, id: string): void {
  const reason = `${id} is ${board.records.get(id).status}`;
  for (const part of board.records.subtasksOf(id)) if (!hasEnded(part.status)) cancel(board, part.id, reason);
}

/** A write: sets a flag with its reason, or clears it. */
export function flag({ records, store, clock }: Board, id: string, name: TaskFlag, reason: string | null): void {
  const task = records.get(id);
  if (hasEnded(task.status) || (task.flags[name] ?? null) === reason) return;
  // The time that a task spent held up is no silence of its owner's.
  const activeAt = reason === null ? clock.now() : task.activeAt;
  records.patch(id, { flags: { ...task.flags, [name]: reason ?? undefined }, activeAt });
  records.log(id, reason === null ? `No longer ${name}` : `Marked ${name}: ${reason}`);
  store.emit('task.flagged', { task: task.id, flag: name, reason });
}

/** A write: runs one task's step, so that a refusal blocks that task and leaves the others to go on. */
export function blockIfRefused(board: Board, id: string, step: () => unknown): void {
  const refusal = board.store.unlessRefused(step);
  if (refusal) flag(board, id, 'blocked', refusal.message);
}
