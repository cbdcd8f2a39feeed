import { MINUTE_MS } from '../../shared/days';
import { HUB } from '../../shared/names';
import { hasEnded, type TaskRecord } from '../../shared/task';
import type { Cancel } from '../core/clock';
import { isHalted } from '../core/halted';
import type { Board } from './board';
import { dispatch, reassign } from './dispatch';
import { flag } from './move';
import { fail } from './report';
import { openSubtasks } from './waits';

const keyOf = (id: string): string => `late:${id}`;

/** When silence makes a task stalled. Background runs watch themselves, and a task that waits is not silent. */
function stallsAt(board: Board, task: TaskRecord): number {
  const { stalled, paused, blocked } = task.flags;
  if (!task.owner || task.runtime !== 'terminal' || stalled || paused || blocked || task.note) return Infinity;
  return openSubtasks(board, task) ? Infinity : task.activeAt + board.config.current.board.stall_minutes * MINUTE_MS;
}

/** The coordinator is asked what to do. About its own tasks, the person is. */
function markLate(board: Board, task: TaskRecord, name: 'overdue' | 'stalled', reason: string): void {
  const { bus, config, attention } = board;
  const { id, owner, title } = task;
  flag(board, id, name, reason);
  if (owner === config.coordinator) {
    const actions = task.status === 'review' ? ['dismiss'] : ['retry', 'reassign', 'fail', 'dismiss'];
    const item = { title: `${id} is ${name}: ${title}`, detail: reason, task: id, agent: owner, actions };
    attention.raise({ key: keyOf(id), kind: 'task_late', ...item, asks: { reassign: 'agent' } });
    return;
  }
  const text = `${id} "${title}" (${owner ?? 'no owner'}, ${task.status}) is ${name}: ${reason}. Retry it (team dispatch ${id}), reassign it (team dispatch ${id} --agent NAME) or fail it (team fail --task ${id} --reason …).`;
  bus.send({ type: 'notice', from: HUB, to: [config.coordinator], task: id, text });
}

export function markOverdue(board: Board): void {
  for (const task of board.records.dueBy(board.clock.now())) {
    if (!task.flags.overdue) markLate(board, task, 'overdue', `its deadline was ${task.deadline}`);
  }
}

function alive(board: Board, tasks: readonly TaskRecord[]): void {
  for (const { id } of tasks) {
    flag(board, id, 'stalled', null);
    board.records.patch(id, { activeAt: board.clock.now() });
  }
}

/** A tool call is a sign of life. They come thick and fast, so one a minute is written down. */
export function noteActivity(board: Board, agent: string): void {
  const { records, clock, store } = board;
  const quiet = (): TaskRecord[] =>
    records.withStatus('doing', undefined, agent).filter(({ activeAt }) => activeAt <= clock.now() - MINUTE_MS);
  if (quiet().length > 0) store.record('noting a sign of life', () => alive(board, quiet()));
}

/** One timer, set for the next deadline or stall. With neither ahead there is none. */
export function keepHeartbeat(board: Board): void {
  const { store, records, clock, config, life, attention } = board;
  let cancel: Cancel | undefined;
  let armedFor = Infinity;

  const arm = (time: number): void => {
    if (time >= armedFor) return;
    cancel?.();
    armedFor = time;
    const due = Math.max(time, clock.now());
    const beatOnTime = (): void => {
      // A timer that is this late was slept through.
      if (clock.now() > due + MINUTE_MS) restart();
      beat();
    };
    cancel = clock.at(time, () => store.record('the heartbeat', beatOnTime));
  };
  const beat = (): void => {
    cancel?.();
    armedFor = Infinity;
    if (isHalted(board)) return;
    markOverdue(board);
    arm(records.nextDeadlineAfter(clock.now()) ?? Infinity);
    const silence = `no sign of life for ${config.current.board.stall_minutes} minutes`;
    for (const task of records.withStatus('doing')) {
      const time = stallsAt(board, task);
      if (time <= clock.now()) markLate(board, task, 'stalled', silence);
      else arm(time);
    }
  };

  for (const type of ['task.created', 'task.updated', 'task.moved', 'task.flagged'] as const) {
    store.after(type, ({ data }) => {
      const task = records.get(data.task);
      if (task.deadline && !task.flags.overdue && !hasEnded(task.status)) arm(Date.parse(task.deadline));
      if (task.status === 'doing') arm(stallsAt(board, task));
    });
  }
  store.after('config.changed', () => arm(clock.now()));
  const heardOf = (id: string | null, agent: string): void => {
    const task = id === null ? undefined : records.find(id);
    if (task?.status === 'doing' && task.owner === agent) alive(board, [task]);
  };
  store.within('lock.granted', ({ data }) => heardOf(data.task, data.agent));
  store.within('message.stored', ({ data }) => heardOf(data.task, data.from));
  store.within('agent.turn_ended', ({ data }) => alive(board, records.withStatus('doing', undefined, data.agent)));

  // Time in which the team could not work is nobody's silence.
  const restart = (): void => {
    for (const { id } of records.withStatus('doing')) records.patch(id, { activeAt: clock.now() });
  };
  store.atOpening(restart);
  life.onStart(() => arm(clock.now()));
  store.within('team.resumed', restart);
  store.after('team.resumed', () => arm(clock.now()));

  store.within('task.moved', ({ data }) => attention.clear(keyOf(data.task)));
  store.within('task.flagged', ({ data }) => data.reason === null && attention.clear(keyOf(data.task)));
  attention.onAnswer('task_late', ({ task = '', detail = '' }, action, agent = '') => {
    if (action === 'retry') dispatch(board, task);
    if (action === 'reassign') reassign(board, task, agent);
    if (action === 'fail') fail(board, task, detail);
  });
}
