import { t } from 'i18next';
import type { Card, TaskStatus } from '../../shared/task';
import { call } from '../hub';
import { toast } from '../ui';
import { type ColumnId, columnOf } from './columns';
import { showDialog } from './state';

export function canDispatch({ status, dispatch, kind }: Card): boolean {
  return status === 'failed' || (status === 'cancelled' && kind === 'work') || (status === 'todo' && dispatch === null);
}

/** A feature that failed goes on from where it stopped. */
export function dispatchCard({ id, kind, status }: Card): Promise<unknown> {
  return kind === 'step' && status === 'failed'
    ? call('workflow.retry', { feature: id })
    : call('task.dispatch', { task: id });
}

/** A conversation gives way to a bound run, and a run in the background does not. */
export function canBind({ status, dispatch, runtime, kind }: Card): boolean {
  if (kind === 'step') return false;
  return status === 'todo'
    ? runtime === 'terminal' || dispatch !== 'sent'
    : status === 'doing' && runtime === 'terminal';
}

export function change(input: Parameters<typeof call<'task.update'>>[1]): void {
  call('task.update', input).catch(toast.error);
}

function setStatus({ id }: Card, status: TaskStatus): Promise<unknown> {
  return call('task.update', { task: id, status });
}

/** Each move is the deed that leads there, so the board never shows what has not happened. */
const MOVES = {
  dispatch: dispatchCard,
  rerun: (task: Card) => setStatus(task, 'todo').then(() => dispatchCard(task)),
  sendBack: async (task: Card) => showDialog({ kind: 'sendBack', task }),
  report: ({ id }: Card) => call('task.done', { task: id }),
  approve: ({ id }: Card) => call('task.approve', { task: id }),
  reopen: (task: Card) => setStatus(task, 'todo'),
  review: (task: Card) => setStatus(task, 'review'),
  markDone: (task: Card) => setStatus(task, 'done').then(() => toast.ok(t('board.markedDone', { id: task.id }))),
};

/** What taking a card to a column does, if anything. */
export function moveTo({ status, dispatch, kind }: Card, column: ColumnId): keyof typeof MOVES | undefined {
  if (columnOf(status) === column) return undefined;
  if (column === 'todo') return 'reopen';
  if (column === 'done') return status === 'review' ? 'approve' : 'markDone';
  if (column === 'review') return status === 'doing' ? 'report' : 'review';
  if (status === 'review') return 'sendBack';
  if (status === 'done') return kind === 'work' ? 'rerun' : undefined;
  return dispatch ? undefined : 'dispatch';
}

export function moveCard(task: Card, column: ColumnId): void {
  const move = moveTo(task, column);
  if (move) MOVES[move](task).catch(toast.error);
}
