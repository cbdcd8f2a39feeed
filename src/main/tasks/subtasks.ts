import { HUB, HUMAN } from '../../shared/names';
import { hasEnded, type TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { resultOf } from './briefing';
import { create, type Draft } from './create';
import { dispatch } from './dispatch';
import { openSubtasks } from './waits';

/** A write: adds subtasks and dispatches them all. They wait for whatever their parent still waits for. */
export function split(board: Board, id: string, drafts: readonly Draft[], cwd?: string): TaskRecord[] {
  const { records } = board;
  const parent = records.get(id);
  const inherited = parent.status === 'todo' ? parent.dependencies : [];
  const subtasks = drafts.map((draft) =>
    create(board, { ...draft, parent: id, dependencies: [...inherited, ...(draft.dependencies ?? [])] }, cwd),
  );
  records.log(id, `Split into ${subtasks.map((task) => task.id).join(', ')}`);
  return subtasks.map((task) => dispatch(board, task.id));
}

function shareDone(parts: readonly TaskRecord[]): number {
  const wanted = parts.filter(({ status }) => status !== 'cancelled');
  return Math.floor((100 * wanted.filter(({ status }) => status === 'done').length) / (wanted.length || 1));
}

/** Keeps a parent's percent with its subtasks, and wakes its owner once, when the last of its subtasks has ended. */
export function gatherResults(board: Board): void {
  const { store, records, bus, config, clock } = board;
  store.within('task.moved', ({ data }) => {
    const { parent: id } = records.get(data.task);
    if (!id || !hasEnded(data.to) || hasEnded(data.from)) return;
    const parent = records.get(id);
    if (parent.status === 'doing') records.update(id, { percent: shareDone(records.subtasksOf(id)) });
    if (hasEnded(parent.status) || parent.kind === 'step' || openSubtasks(board, parent)) return;
    // Its assignment is yet to go out, and will hold the results.
    if (parent.dispatch === 'queued') return;
    const results = records.subtasksOf(id).map(resultOf).join('\n');
    const text = `All subtasks of ${id} "${parent.title}" have ended:\n${results}\n\nPut the results together, then report ${id} done.`;
    const to = parent.owner && config.findAgent(parent.owner) ? parent.owner : HUMAN;
    bus.send({ type: 'notice', from: HUB, to: [to], task: id, text });
    records.update(id, { activeAt: clock.now() });
  });
}
