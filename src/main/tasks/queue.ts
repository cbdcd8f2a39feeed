import { HUB } from '../../shared/names';
import type { Board } from './board';
import { changeOwner, dispatch, start } from './dispatch';
import { blockIfRefused, move } from './move';
import { obstacleTo } from './waits';

/** After any of these, a queued task may have nothing left in its way. */
const FREEING = [
  'task.moved',
  'task.created',
  'task.updated',
  'task.flagged',
  'task.reassigned',
  'lock.released',
  'team.resumed',
  'config.changed',
];

function advance(board: Board): void {
  const { records, config } = board;
  for (const { id } of records.queued()) {
    const task = records.get(id);
    const { owner } = task;
    if (owner && task.dispatch === 'queued' && !obstacleTo(board, task)) {
      blockIfRefused(board, id, () => start(board, { ...task, owner }));
    }
  }
  if (config.current.board.pull !== 'owned') return;
  for (const { name } of config.agents.filter(({ engine }) => engine !== 'manual')) {
    for (const task of records.withStatus('todo', undefined, name)) {
      if (!task.dispatch && !obstacleTo(board, task))
        blockIfRefused(board, task.id, () => dispatch(board, task.id, { from: HUB }));
    }
  }
}

function freeOrphans(board: Board): void {
  for (const { id, owner } of board.records.open()) {
    if (owner && !board.config.findAgent(owner)) changeOwner(board, id, null);
  }
}

/** Starts queued tasks as their way clears. The queue is stored, so a start picks it up again. */
export function keepQueueMoving(board: Board): void {
  const { store, log, life, records } = board;
  let due = false;
  const soon = (): void => {
    if (due || life.stopping.aborted) return;
    due = true;
    const advanced = store.write(() => {
      due = false;
      advance(board);
    });
    log.background(
      'starting queued tasks',
      advanced.finally(() => (due = false)),
    );
  };
  store.after('config.changed', () => store.record('freeing tasks', () => freeOrphans(board)));
  store.after('*', ({ type }) => life.url && FREEING.includes(type) && soon());
  life.onStart(soon);

  store.atOpening(() => {
    const team = board.config.agents.map(({ name }) => name).join();
    // Going through every open task is for the rare start with other agents than the last.
    if (store.meta.get('task_owners') !== team) freeOrphans(board);
    store.meta.set('task_owners', team);
  });
  store.within('session.began', () => {
    for (const { id, status, dispatch: stage } of records.open()) {
      if (status !== 'todo' || stage) move(board, id, 'cancelled', { reason: 'its session ended' });
    }
  });
}
