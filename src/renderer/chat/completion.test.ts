import { expect, test } from 'vitest';
import { completionsOf } from './completion';

const TEAM = [{ name: 'all' }, { name: 'A', role: 'frontend' }, { name: 'B', role: 'api' }, { name: '小明' }];

test.each([
  ['@', ['all', 'A', 'B', '小明']],
  ['ask @a', ['A', 'all', 'B']],
  ['请＠小', ['小明']],
  ['@front', ['A']],
  ['me@a', []],
  ['@A ', []],
])('"%s" offers %j', (typed, names) => {
  expect(completionsOf(typed, TEAM).choices.map(({ name }) => name)).toEqual(names);
});
