import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from './graph-layout';

test('every linked task has a place of its own, to the right of all that it waits for', async () => {
  const links = fc.array(fc.uniqueArray(fc.nat(30), { maxLength: 3 }), { maxLength: 25 });
  await fc.assert(
    fc.property(links, (lists) => {
      const tasks = lists.map((list, n) => ({
        id: `T${n}`,
        parent: null,
        dependencies: list.filter((other) => other < n).map((other) => `T${other}`),
      }));
      const { nodes, edges } = layOut(tasks);
      expect(edges).toHaveLength(tasks.flatMap(({ dependencies }) => dependencies).length);
      expect(edges.filter(({ from, to }) => from.column >= to.column)).toEqual([]);
      expect(new Set(nodes.map(({ column, row }) => `${column} ${row}`)).size).toBe(nodes.length);
    }),
    { seed: 1 },
  );
});

test('a parent follows its parts, and tasks with no link are left out', () => {
  const task = (id: string, parent: string | null = null) => ({ id, parent, dependencies: ['not loaded'] });
  const { nodes, edges } = layOut([task('P'), task('alone'), task('a', 'P'), task('b', 'P')]);
  expect(nodes.map(({ task, column, row }) => `${task.id} ${column} ${row}`)).toEqual(['a 0 0', 'b 0 1', 'P 1 0']);
  expect(edges.map(({ part }) => part)).toEqual([true, true]);
});

test('a part that another part waits for has no edge of its own to the parent', () => {
  const { edges } = layOut([
    { id: 'P', parent: null, dependencies: [] },
    { id: 'a', parent: 'P', dependencies: [] },
    { id: 'b', parent: 'P', dependencies: ['a'] },
  ]);
  expect(edges.map(({ from, to }) => `${from.task.id} ${to.task.id}`)).toEqual(['a b', 'b P']);
});
