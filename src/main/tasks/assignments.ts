import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { hasEnded, type TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { create } from './create';
import { changeOwner } from './dispatch';
import { move } from './move';
import { requireOwner } from './rights';
import { unmetDependencies } from './waits';

/** The owner has read the briefing, and with it the interface changes that had no message of their own. */
export function begin(board: Board, task: TaskRecord, reason: string): TaskRecord {
  board.records.patch(task.id, { changes: task.changes.filter(({ message }) => message !== null) });
  return move(board, task.id, 'doing', { reason });
}

export function refuseUnmet(board: Board, task: TaskRecord): void {
  const unmet = unmetDependencies(board, task);
  if (unmet) throw new Refusal('blocked', `${task.id} cannot start yet: it ${unmet.text}.`);
}

/** A write: a card for work that an agent began with no task. */
export function openFor(board: Board, agent: string, title: string, id?: string): TaskRecord {
  return move(board, create(board, { id, title, owner: agent }).id, 'doing');
}

/** Keeps tasks in step with what happens to their mail and their locks. */
export function followAssignments(board: Board): void {
  const { store, records, locks, config } = board;
  const assignedBy = ({ task, message }: { task: string | null; message: string }): TaskRecord | undefined => {
    const found = task ? records.find(task) : undefined;
    return found?.assignment === message && found.status === 'todo' ? found : undefined;
  };

  store.within('message.delivered', ({ data }) => {
    const task = data.type === 'assign' ? assignedBy(data) : undefined;
    if (task) begin(board, task, `${data.agent} has it`);
  });
  store.within('message.withdrawn', ({ data }) => {
    const task = data.type === 'assign' ? assignedBy(data) : undefined;
    if (!task) return;
    records.update(task.id, { assignment: null, dispatch: null });
    records.log(task.id, `Its assignment was withdrawn: ${data.why}`);
    locks.release(task.id, 'its assignment was withdrawn');
  });
  store.within('message.stored', ({ data: { type, task, to, body, message } }) => {
    if (task && ['report', 'clarify', 'answer', 'verify'].includes(type)) records.get(task);
    const [agent] = to;
    if (type !== 'assign' || !body?.redirects || !task || !agent) return;
    const { id, files } = changeOwner(board, task, config.agent(agent).name);
    if (files.length > 0) locks.acquire({ task: id, agent, patterns: files, cause: 'assign' });
    records.update(id, { assignment: message, dispatch: 'sent' });
  });

  store.within('lock.requested', ({ data: { task: id, agent, patterns, cause } }) => {
    if (cause === 'assign') return;
    const task = records.find(id);
    if (!task) {
      const title = `Work on ${patterns.slice(0, 3).join(', ')}`.slice(0, 200).toWellFormed();
      if (agent === HUMAN) create(board, { id, title });
      else openFor(board, agent, title, id);
      return;
    }
    if (hasEnded(task.status)) {
      throw new Refusal('conflict', `${task.id} is ${task.status}, so it can hold no locks. Name an open task.`);
    }
    if (agent === HUMAN) return;
    if (task.status === 'todo') refuseUnmet(board, task);
    if (!task.owner) changeOwner(board, id, agent);
    else if (agent !== config.coordinator) requireOwner(task, agent, 'lock files for it');
  });
}
