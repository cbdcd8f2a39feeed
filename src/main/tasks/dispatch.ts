import { describeRoute } from '../../shared/api/task-printing';
import { HUB, HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { hasEnded, isShell, type Runtime, type TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { briefing } from './briefing';
import { callOff, dropAssignment, move } from './move';
import { ownerNamed, route } from './routing';
import { obstacleTo } from './waits';

export interface DispatchOptions {
  /** An agent or a role. By default the task's owner, or else whom the routing table picks. */
  agent?: string;
  runtime?: Runtime;
  command?: string;
  /** Who the assignment is from, and hears of its end. By default, whoever the write is for. */
  from?: string;
}

/** A live conversation keeps its model, so a task with another one runs in a conversation of its own. */
function needsOwnRun({ config }: Board, owner: string, model: string | null): boolean {
  const agent = config.agent(owner);
  return model !== null && model !== agent.model && !['manual', 'command', 'acp'].includes(agent.engine);
}

function howToRun(
  board: Board,
  task: TaskRecord,
  owner: string,
  options: DispatchOptions,
): Pick<TaskRecord, 'runtime' | 'command'> {
  const ownRun = needsOwnRun(board, owner, task.model);
  const earlier = options.command && !isShell(task.runtime) ? 'process' : task.runtime;
  const runtime = options.runtime ?? (earlier === 'terminal' && ownRun ? 'headless' : earlier);
  const command = options.command ?? (runtime === task.runtime || isShell(runtime) ? task.command : null);
  if (isShell(runtime) && !command)
    throw new Refusal('invalid', `The ${runtime} runtime needs --command "shell line".`);
  if (command && (runtime === 'terminal' || runtime === 'headless')) {
    throw new Refusal('invalid', `The ${runtime} runtime takes no --command. Use --runtime process or tmux.`);
  }
  if (runtime === 'terminal' && ownRun) {
    throw new Refusal(
      'invalid',
      `${owner}'s terminal cannot change to ${task.model} for one task. Use --runtime headless, or clear the model.`,
    );
  }
  return { runtime, command };
}

/** A write: takes a task's locks and hands it to its owner. It stays in To do until the owner really has it. */
export function start(board: Board, task: TaskRecord & { owner: string }): void {
  const { records, locks, store, bus, config } = board;
  const { id, owner, files, runtime, command, model, successCriteria, dependencies, deadline } = task;
  if (files.length > 0) locks.acquire({ task: id, agent: owner, patterns: files, cause: 'assign' });
  records.patch(id, { dispatch: 'sent' });
  if (runtime === 'terminal') {
    const from = task.assigner === HUMAN || task.assigner === config.coordinator ? task.assigner : HUB;
    const body = { title: task.title, files, successCriteria, dependencies, deadline, model };
    const message = bus.send({ type: 'assign', from, to: [owner], task: id, text: briefing(board, task), body });
    records.patch(id, { assignment: message.id });
  }
  records.log(id, `Dispatched to ${owner}${runtime === 'terminal' ? '' : ` (${runtime})`}`);
  store.emit('task.dispatched', { task: id, agent: owner, runtime, command, model });
}

/** A write: gives a task another owner, or none. The locks go with it, and the earlier owner is told to stop. */
export function changeOwner(board: Board, id: string, owner: string | null): TaskRecord {
  const { records, locks, store } = board;
  const before = records.get(id);
  if (before.owner === owner) return before;
  if (!before.owner) return records.update(id, { owner });
  callOff(board, before, owner ? `was given to ${owner}` : 'was taken off you');
  dropAssignment(board, before, `${before.id} is no longer ${before.owner}'s`);
  const changes = before.changes.map((change) => ({ ...change, message: null }));
  records.patch(id, { owner, route: null, changes, flags: { overdue: before.flags.overdue } });
  if (owner) locks.transfer(before.id, owner);
  else locks.release(before.id, `${before.id} has no owner`);
  if (!hasEnded(before.status)) records.patch(id, { dispatch: null });
  records.log(id, `Owner: ${before.owner} → ${owner ?? 'nobody'}`);
  store.emit('task.reassigned', { task: before.id, agent: owner, previous: before.owner });
  if (before.status === 'doing') move(board, id, 'todo', { keepLocks: owner !== null });
  return records.get(id);
}

function pickOwner(board: Board, task: TaskRecord, named: string | undefined): string {
  if (named) return ownerNamed(board, named);
  if (task.owner) return task.owner;
  const picked = route(board, task);
  board.records.patch(task.id, { route: picked.route, model: task.model ?? picked.model ?? null });
  board.records.log(task.id, `Routed to ${picked.owner}: ${describeRoute(picked.route)}`);
  return picked.owner;
}

/** A write: starts a task, or queues it. One that failed, was cancelled or stalled starts over; so does one given to another. */
export function dispatch(board: Board, id: string, options: DispatchOptions = {}): TaskRecord {
  const { records, store, locks } = board;
  const before = records.get(id);
  if (before.status === 'done' || before.status === 'review') {
    const next = `To run it again, first: team task update ${before.id} --status todo`;
    throw new Refusal('conflict', `${before.id} is ${before.status === 'done' ? 'done' : 'in review'}. ${next}`);
  }
  const owner = pickOwner(board, before, options.agent);
  const troubled = before.flags.stalled ?? before.flags.overdue;
  if (before.dispatch === 'sent' && owner === before.owner && !(troubled && before.status === 'doing')) {
    throw new Refusal(
      'conflict',
      `${before.id} is with ${owner} already. \`team why ${before.id}\` says how it stands.`,
    );
  }
  changeOwner(board, id, owner);
  if (before.status === 'failed') records.patch(id, { feedback: before.conclusion });
  move(board, id, 'todo', { keepLocks: true });
  const current = records.get(id);
  const task = records.patch(id, {
    ...howToRun(board, current, owner, options),
    flags: { ...current.flags, blocked: undefined },
    assigner: options.from ?? store.actor.name,
    dispatch: 'queued',
  });
  // A parent that kept files its subtask needs would wait for it for ever.
  if (task.parent && locks.conflicts(task.files).some((held) => held.task === task.parent)) {
    locks.release(task.parent, 'its subtasks take over');
  }
  const obstacle = obstacleTo(board, task);
  if (obstacle) {
    records.log(id, `Queued for ${owner}: ${obstacle.text}`);
    store.emit('task.queued', { task: task.id, agent: owner });
  } else start(board, { ...task, owner });
  return records.get(id);
}

/** A write: gives a task to another agent, and starts it there if it was under way. */
export function reassign(board: Board, id: string, agent: string): TaskRecord {
  const before = board.records.get(id);
  const owner = ownerNamed(board, agent);
  const underWay = before.status === 'doing' || (before.status === 'todo' && before.dispatch !== null);
  if (!underWay || owner === before.owner) return changeOwner(board, id, owner);
  return dispatch(board, id, { agent: owner, from: before.assigner ?? undefined });
}

/** A write: returns a task in Review to its owner with what to mend, and perhaps for a stronger model. */
export function sendBack(board: Board, id: string, text: string, options: { model?: string } = {}): TaskRecord {
  const { records, bus, store } = board;
  const before = records.get(id);
  const { owner } = before;
  if (!owner) return move(board, records.patch(id, { feedback: text }).id, 'todo', { reason: text });
  // The same shell line would only give the same result.
  if (isShell(before.runtime)) return move(board, id, 'failed', { reason: text });
  const model = options.model ?? before.model;
  const runtime = before.runtime === 'terminal' && needsOwnRun(board, owner, model) ? 'headless' : before.runtime;
  records.patch(id, { feedback: text, model, runtime, dispatch: 'sent' });
  const task = move(board, id, 'doing', { reason: text });
  if (runtime === 'terminal') {
    const back = `${task.id} "${task.title}" came back to you:\n\n${text}\n\nMend that, then report done again.`;
    const from = store.actor.name === HUMAN ? HUMAN : HUB;
    const message = bus.send({
      type: 'assign',
      from,
      to: [owner],
      task: task.id,
      text: back,
      body: { sentBack: true },
    });
    records.patch(id, { assignment: message.id });
  } else store.emit('task.dispatched', { task: task.id, agent: owner, runtime, command: task.command, model });
  return records.get(id);
}
