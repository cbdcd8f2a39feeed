import { expect, test } from 'vitest';
import { bucketAxis, runningAxis } from './axis';

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

test('buckets are labelled at even steps, the newest always', () => {
  expect(bucketAxis(upTo(30), String).ticks).toEqual([5, 13, 21, 29]);
  expect(bucketAxis(upTo(7), String).ticks).toEqual([0, 2, 4, 6]);
  expect(bucketAxis(upTo(1), String).ticks).toEqual([0]);
});

test('a running figure names no time after its last, and none twice', () => {
  expect(runningAxis(10, 20, String).ticks).toEqual([10, 15, 20]);
  expect(runningAxis(10, 20, String).format(21)).toBe('20');
  expect(runningAxis(10, 10, String).ticks).toEqual([10]);
});
