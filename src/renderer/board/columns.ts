import { type BoardView, type Card, ENDED_STATUSES, hasEnded, type TaskStatus } from '../../shared/task';

export const COLUMNS = ['todo', 'doing', 'review', 'done'] as const;
export type ColumnId = (typeof COLUMNS)[number];

export interface Column {
  id: ColumnId;
  cards: Card[];
  /** Also of the cards that are not loaded. */
  count: number;
}

export function columnOf(status: TaskStatus): ColumnId {
  return hasEnded(status) ? 'done' : (status as ColumnId);
}

/** Whatever has ended shares the last column, the latest first. */
export function columnsOf(board: BoardView): Column[] {
  return COLUMNS.map((id) =>
    id === 'done'
      ? {
          id,
          cards: ENDED_STATUSES.flatMap((status) => board[status]).sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0)),
          count: ENDED_STATUSES.reduce((sum, status) => sum + board.counts[status], 0),
        }
      : { id, cards: board[id], count: board.counts[id] },
  );
}

export function isTroubled({ status, flags, changes }: Card): boolean {
  return status === 'failed' || Object.keys(flags).length > 0 || changes.length > 0;
}

/** Every answer of the hub is new objects, and most cards in it are as they were. For `memo`. */
export function isSameCard(before: { task: Card }, after: { task: Card }): boolean {
  return before.task === after.task || JSON.stringify(before.task) === JSON.stringify(after.task);
}
