import { expect, test } from 'vitest';
import { planGrid } from './grid';

const LAPTOP = { width: 910, height: 680 };
const ids = (count) => Array.from({ length: count }, (_, index) => `a${index}`);
const shape = (plan) => plan.map((column) => column.map((tabs) => tabs.length));

test('gives each of a small team a tile, and the first the most room, row by row', () => {
  expect(shape(planGrid(ids(1), LAPTOP, false))).toEqual([[1]]);
  expect(planGrid(ids(5), LAPTOP, false).map(String)).toEqual(['a0,a2', 'a1,a3,a4']);
});

test('stacks a large team as tabs, unless all are to be shown or the screen is huge', () => {
  expect(shape(planGrid(ids(16), LAPTOP, false))).toEqual([
    [4, 4],
    [4, 4],
  ]);
  expect(shape(planGrid(ids(16), LAPTOP, true)).flat()).toEqual(Array(16).fill(1));
  expect(shape(planGrid(ids(16), { width: 3400, height: 2100 }, false)).flat()).toEqual(Array(16).fill(1));
});

test('places every terminal once and leaves no tile empty, at any size', () => {
  for (let count = 1; count <= 20; count++) {
    for (const area of [LAPTOP, { width: 0, height: 0 }, { width: 3400, height: 2100 }]) {
      const plan = planGrid(ids(count), area, false);
      expect(plan.flat(2).sort()).toEqual(ids(count).sort());
      expect(shape(plan).flat()).not.toContain(0);
    }
  }
});
