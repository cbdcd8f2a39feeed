import type { Card } from '../../shared/task';

type Linked = Pick<Card, 'id' | 'dependencies' | 'parent'>;

interface Placed<Task> {
  task: Task;
  column: number;
  row: number;
}

export interface Layout<Task> {
  nodes: Placed<Task>[];
  /** From what is waited for to what waits. A parent waits for its last parts, and through them for the rest. */
  edges: { from: Placed<Task>; to: Placed<Task>; part: boolean }[];
}

/** Puts each linked task to the right of all that it waits for, and as level with them as free rows allow. */
export function layOut<Task extends Linked>(tasks: readonly Task[]): Layout<Task> {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const parts = Map.groupBy(tasks, ({ parent }) => parent);
  const lastParts = ({ id }: Task): Task[] => {
    const all = parts.get(id) ?? [];
    const earlier = new Set(all.flatMap(({ dependencies }) => dependencies));
    return all.filter((part) => !earlier.has(part.id));
  };
  const before = (task: Task): Task[] => [
    ...new Set([...task.dependencies.flatMap((id) => byId.get(id) ?? []), ...lastParts(task)]),
  ];
  const awaited = new Set(tasks.flatMap(before));
  const placed = new Map<Task, Placed<Task>>();
  const edges: Layout<Task>['edges'] = [];
  const nextRow: number[] = [];

  const place = (task: Task, fromRow: number): Placed<Task> => {
    const known = placed.get(task);
    if (known) return known;
    const sources = before(task).map((other) => place(other, fromRow));
    const column = Math.max(-1, ...sources.map((source) => source.column)) + 1;
    const level = Math.floor(sources.reduce((sum, { row }) => sum + row, 0) / (sources.length || 1));
    const node = { task, column, row: Math.max(level, sources.length > 0 ? 0 : fromRow, nextRow[column] ?? 0) };
    nextRow[column] = node.row + 1;
    placed.set(task, node);
    edges.push(...sources.map((from) => ({ from, to: node, part: from.task.parent === task.id })));
    return node;
  };
  for (const task of tasks) {
    if (!awaited.has(task) && before(task).length > 0) place(task, Math.max(0, ...nextRow));
  }
  return { nodes: [...placed.values()], edges };
}
