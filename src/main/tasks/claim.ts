import { Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { begin } from './assignments';
import type { Board } from './board';
import { obstacleTo } from './waits';

function nextFor(board: Board, agent: string): TaskRecord {
  const waiting = board.records.withStatus('todo').filter(({ runtime }) => runtime === 'terminal');
  const candidates = [agent, null].flatMap((owner) => waiting.filter((task) => task.owner === owner));
  const next = candidates.find((task) => task.dispatch === 'sent' || !obstacleTo(board, { ...task, owner: agent }));
  const task = next ?? candidates[0];
  if (!task) throw new Refusal('not_found', `No task in To do is free for ${agent}. \`team board\` shows them all.`);
  return task;
}

/** A write: makes a task the agent's and starts it, since whoever asks has it. Writes take turns, so one claim wins. */
export function claim(board: Board, agent: string, id?: string): TaskRecord {
  const { records, locks, bus, store } = board;
  const task = id === undefined ? nextFor(board, agent) : records.get(id);
  if (task.status !== 'todo' || (task.owner ?? agent) !== agent) {
    const whose = task.owner ? ` and belongs to ${task.owner}` : '';
    throw new Refusal('conflict', `${task.id} is ${task.status}${whose}. \`team task claim\` takes the next free one.`);
  }
  if (task.runtime !== 'terminal' && task.dispatch) {
    throw new Refusal('conflict', `${task.id} is dispatched as a ${task.runtime} run, so it cannot be claimed.`);
  }
  const obstacle = task.dispatch === 'sent' ? undefined : obstacleTo(board, { ...task, owner: agent });
  if (obstacle) {
    throw new Refusal(
      obstacle.kind === 'lock' ? 'locked' : 'blocked',
      `${task.id} cannot start yet: ${obstacle.text}.`,
    );
  }
  if (task.files.length > 0) locks.acquire({ task: task.id, agent, patterns: task.files, cause: 'assign' });
  const mine = records.patch(task.id, { owner: agent, dispatch: 'sent', runtime: 'terminal', command: null });
  if (task.dispatch !== 'sent')
    store.emit('task.dispatched', { task: task.id, agent, runtime: 'terminal', command: null, model: task.model });
  const started = begin(board, mine, `${agent} claimed it`);
  if (task.assignment) bus.receipts.markDelivered(agent, [task.assignment], 'claimed the task');
  return started;
}
