import { hasEnded, type TaskRecord, type Wait } from '../../shared/task';
import { isHalted } from '../core/halted';
import type { Board } from './board';

export function unmetDependencies({ records }: Board, task: TaskRecord): Wait | undefined {
  const unmet = task.dependencies.map((id) => records.get(id)).filter(({ status }) => status !== 'done');
  if (unmet.length === 0) return undefined;
  const named = unmet.map(({ id, status }) => `${id} (${status})`).join(', ');
  const stuck = unmet.some(({ status }) => hasEnded(status)) ? '; dispatch that again or drop the dependency' : '';
  return { kind: 'dependencies', names: unmet.map(({ id }) => id), text: `waits for ${named}${stuck}` };
}

export function openSubtasks({ records }: Board, task: TaskRecord): Wait | undefined {
  const names = records.subtasksOf(task.id).flatMap(({ id, status }) => (hasEnded(status) ? [] : id));
  return names.length > 0 ? { kind: 'subtasks', names, text: `waits for its subtasks ${names.join(', ')}` } : undefined;
}

function lockedFiles({ locks }: Board, task: TaskRecord): Wait | undefined {
  const [held] = task.files.length > 0 ? locks.conflicts(task.files, task.id) : [];
  if (!held) return undefined;
  const text = `waits for ${held.pattern}, which ${held.agent} holds for ${held.task}`;
  return { kind: 'lock', names: [held.pattern, held.task], text };
}

/** A conversation does one thing at a time. Background runs, and tasks that only wait for others, take no place. */
function busyOwner(board: Board, task: TaskRecord): Wait | undefined {
  const { config, records } = board;
  if (!task.owner || task.runtime !== 'terminal') return undefined;
  const limit = config.current.board.wip ?? (config.findAgent(task.owner)?.engine === 'manual' ? undefined : 1);
  if (limit === undefined) return undefined;
  const names = records
    .sentTo(task.owner)
    .filter((other) => other.id !== task.id && other.status !== 'review' && other.runtime === 'terminal')
    .filter((other) => !other.flags.blocked && !openSubtasks(board, other))
    .map(({ id }) => id);
  if (names.length < limit) return undefined;
  return {
    kind: 'busy',
    names,
    text: `waits for ${task.owner} to finish ${names.join(', ')} (limit: ${limit} at a time)`,
  };
}

function flagged({ flags }: TaskRecord): Wait | undefined {
  const name = flags.blocked ? 'blocked' : 'paused';
  const reason = flags[name];
  return reason ? { kind: 'flag', names: [name, reason], text: `${name}: ${reason}` } : undefined;
}

/** The first thing that keeps a task from starting now. */
export function obstacleTo(board: Board, task: TaskRecord): Wait | undefined {
  if (isHalted(board)) return { kind: 'halted', names: [], text: 'waits for Resume after Stop all' };
  // A parent that took its files now could shut out the subtasks that it must wait for.
  const parts = task.files.length > 0 ? openSubtasks(board, task) : undefined;
  return flagged(task) ?? unmetDependencies(board, task) ?? parts ?? lockedFiles(board, task) ?? busyOwner(board, task);
}

function undelivered({ bus }: Board, { assignment, owner, runtime }: TaskRecord): Wait {
  const message = assignment ? bus.find(assignment) : undefined;
  const [receipt] = message ? bus.receipts.of(message) : [];
  if (!receipt) return { kind: 'note', names: [], text: `waits for its ${runtime} run to start` };
  const { state, why } = receipt;
  if (state === 'failed') return { kind: 'note', names: [], text: `its assignment did not reach ${owner}: ${why}` };
  const text = `waits for ${owner} to receive it${why ? ` (${why})` : ''}`;
  return { kind: 'mail', names: [receipt.agent, why ?? ''], text };
}

function beforeStart(board: Board, task: TaskRecord): (Wait | undefined)[] {
  if (task.dispatch === 'queued') return [obstacleTo(board, task)];
  if (task.dispatch === 'sent') return [flagged(task), task.note ? undefined : undelivered(board, task)];
  const idle: Wait = { kind: 'dispatch', names: [], text: 'not dispatched yet' };
  return [flagged(task), unmetDependencies(board, task), idle];
}

/** All that an open task waits for, as `team why` and its card say it. */
export function waitsOf(board: Board, task: TaskRecord): Wait[] {
  const { status, changes, note } = task;
  if (hasEnded(status)) return [];
  const waits = status === 'todo' ? beforeStart(board, task) : [flagged(task)];
  if (!waits.some((wait) => wait?.kind === 'subtasks')) waits.push(openSubtasks(board, task));
  if (changes.length > 0) {
    const names = changes.map((change) => change.interface);
    const text = `${task.owner ?? 'its owner'} must acknowledge the change of ${names.join(', ')}`;
    waits.push({ kind: 'interface', names, text });
  }
  if (note) waits.push({ kind: 'note', names: [], text: note });
  return waits.filter((wait) => wait !== undefined);
}
