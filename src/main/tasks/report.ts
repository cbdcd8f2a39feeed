import { HUB, HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { hasEnded, type TaskRecord } from '../../shared/task';
import type { Caller } from '../core/identity';
import { refuseUnmet } from './assignments';
import type { Board } from './board';
import { describeChange, resultOf } from './briefing';
import { callOff, concluded, flag, move } from './move';
import { requireOwner } from './rights';
import { openSubtasks } from './waits';

/** A report from the owner shows that it has the task, whatever became of the assignment. */
export function underWay(board: Board, id: string): TaskRecord {
  const task = board.records.get(id);
  if (task.status === 'doing') return task;
  if (task.status !== 'todo') {
    const state = task.status === 'review' ? 'in review already' : task.status;
    throw new Refusal('conflict', `${task.id} is ${state}, so there is nothing to report on it.`);
  }
  refuseUnmet(board, task);
  const { owner, assignment, files } = task;
  if (owner && files.length > 0) board.locks.acquire({ task: task.id, agent: owner, patterns: files, cause: 'assign' });
  if (owner && assignment) board.bus.receipts.markDelivered(owner, [assignment], 'reported on the task');
  return move(board, id, 'doing');
}

/** Whoever gave the task hears of its end. The hub needs no mail, and a parent's owner gets all results at once. */
function tellAssigner({ bus, config, store }: Board, task: TaskRecord, type: 'done' | 'fail', text: string): void {
  const { owner, assigner, parent, assignment } = task;
  if (!owner || !config.findAgent(owner)) return;
  const listener = assigner === HUMAN || owner === config.coordinator ? HUMAN : config.coordinator;
  const to = assigner === HUB || parent || listener === store.actor.name ? [] : [listener];
  bus.send({ type, from: owner, to, task: task.id, corr: assignment, text });
}

/** A `done` message is only its sender's word. The coordinator hears again, once, when all that it gave out is settled. */
export function announceProven({ store, records, config, bus }: Board): void {
  store.within('task.moved', ({ data }) => {
    const { coordinator, current } = config;
    const proves = current.review.length > 0 || Object.keys(current.checks).length > 0;
    if (!proves || data.from !== 'review' || data.to !== 'done') return;
    const task = records.get(data.task);
    if (task.assigner !== coordinator || task.parent || records.hasOpenFrom(coordinator)) return;
    const text = `${task.id} is accepted, and no other task that you gave out is open.\n${resultOf(task)}`;
    bus.send({ type: 'notice', from: HUB, to: [coordinator], task: task.id, text });
  });
}

export function progress(board: Board, id: string, report: { percent?: number; step?: string }): TaskRecord {
  const { records, status, store, clock } = board;
  const before = underWay(board, id);
  const { percent = before.percent, step = before.step } = report;
  flag(board, id, 'stalled', null);
  const task = records.update(id, { percent, step, activeAt: clock.now() });
  records.log(id, `${percent}%${report.step ? ` ${report.step}` : ''}`);
  if (store.actor.name === task.owner) status.recordProgress(task.owner, { task: task.id, percent, step });
  return task;
}

function refuseUnfinished(board: Board, task: TaskRecord): void {
  const subtasks = openSubtasks(board, task);
  if (subtasks) {
    throw new Refusal('blocked', `${task.id} ${subtasks.text}. You will get their results together; report done then.`);
  }
  if (task.changes.length === 0) return;
  const ids = [...new Set(task.changes.flatMap(({ message }) => message ?? []))];
  const next = ids.length > 0 ? `acknowledge it (team ack ${ids.join(' ')})` : `dispatch or claim ${task.id}`;
  throw new Refusal(
    'blocked',
    `${task.id} cannot finish yet. ${task.changes.map(describeChange).join('; ')}. Adapt to that, ${next}, then report done again.`,
  );
}

/** A write: reports a task done, which puts it in Review for whoever proves it. */
export function finish(board: Board, id: string, { text = '' }: { text?: string } = {}): TaskRecord {
  const { records, store } = board;
  const task = underWay(board, id);
  refuseUnfinished(board, task);
  if (store.actor.name === HUMAN) callOff(board, task, 'was reported done');
  tellAssigner(board, task, 'done', text || `${task.id} is finished.`);
  move(board, id, 'review', { reason: text || undefined });
  records.patch(id, { reported: true, percent: 100, feedback: null, conclusion: concluded(text) || null });
  store.emit(task.kind === 'step' ? 'task.submitted' : 'task.reported', { task: task.id, agent: task.owner, text });
  return records.get(id);
}

/** A write: a caller's word that a task is done. A run may still fail after it, so a run's is held until it ends. */
export function reportDone(board: Board, id: string, caller: Caller, text = ''): TaskRecord {
  const task = board.records.get(id);
  requireOwner(task, caller.name, 'report it done');
  if (!caller.run || task.runtime === 'terminal') return finish(board, id, { text });
  board.store.emit('task.report_held', { task: task.id, text });
  return board.records.get(id);
}

/** A write: ends a task as failed. */
export function fail(board: Board, id: string, reason: string): TaskRecord {
  const task = board.records.get(id);
  if (hasEnded(task.status)) throw new Refusal('conflict', `${task.id} is ${task.status} already, so it cannot fail.`);
  if (board.store.actor.name !== HUB) callOff(board, task, 'was marked failed');
  tellAssigner(board, task, 'fail', reason);
  return move(board, id, 'failed', { reason });
}

/** A write: the person accepts a task in Review. Where they had put it there themselves, nothing has checked it. */
export function approve(board: Board, id: string): TaskRecord {
  const { records, store } = board;
  const task = records.get(id);
  if (task.status !== 'review') {
    throw new Refusal('conflict', `${task.id} is ${task.status}, and only a task in review can be approved.`);
  }
  records.log(id, 'Approved');
  if (task.reported || task.kind === 'step') store.emit('task.approved', { task: task.id });
  else move(board, id, 'done', { unchecked: true });
  return records.get(id);
}
