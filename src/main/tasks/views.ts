import type { Parsed } from '../../shared/api';
import { type BoardView, type Card, hasEnded, STATUSES, type Task, type TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { waitsOf } from './waits';

const LIST_LIMIT = { open: 1000, ended: 100 };
const BOARD_LIMIT = { open: 200, ended: 30 };
/** A report's answer stands in an agent's context, and a list holds many tasks, so both carry only the end of the log. */
const RECENT_LOGS = 20;

export type Filter = Partial<Parsed<'task.list'>>;

export function toCard(board: Board, task: TaskRecord): Card {
  const waits = waitsOf(board, task);
  return { ...task, waits, waiting: waits.map(({ text }) => text).join('; ') || null };
}

export function toTask(board: Board, task: TaskRecord, logs = RECENT_LOGS): Task {
  return { ...toCard(board, task), logs: board.records.logsOf(task.id, logs) };
}

/** Oldest first. Each status has a limit, so the cost does not grow with the project's past. */
export function list({ records }: Board, { status, owner, parent, limit }: Filter = {}): TaskRecord[] {
  if (parent) {
    return records
      .subtasksOf(parent)
      .filter((task) => task.status === (status ?? task.status) && task.owner === (owner ?? task.owner));
  }
  return (status ? [status] : STATUSES)
    .flatMap((one) => records.withStatus(one, limit ?? LIST_LIMIT[hasEnded(one) ? 'ended' : 'open'], owner))
    .sort((a, b) => a.createdAt - b.createdAt || a.id.length - b.id.length || (a.id < b.id ? -1 : 1));
}

export function boardView(board: Board, { pages = 1, ...match }: Partial<Parsed<'task.board'>> = {}): BoardView {
  const { records } = board;
  const filtered = Object.values(match).some(Boolean);
  const counts = records.counts();
  const columns = STATUSES.map((status) => {
    const limit = pages * BOARD_LIMIT[hasEnded(status) ? 'ended' : 'open'];
    const found = filtered ? records.matching(status, match) : undefined;
    if (found) counts[status] = found.length;
    const tasks = found?.slice(0, limit).map((id) => records.get(id)) ?? records.withStatus(status, limit);
    return [status, tasks.map((task) => toCard(board, task))];
  });
  return { ...Object.fromEntries(columns), counts };
}
