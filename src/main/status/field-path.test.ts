import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../shared/refusal';
import { formatPath, MAX_DEPTH, parsePath, parsePattern } from './field-path';

const SEEDED = { seed: 4, numRuns: 500 };
const unit = fc.constantFrom('a', 'B', '0', '.', '\\', '*', ' ', '状', '😀', '[', '"');

test('any keys come back from their path as they were', async () => {
  const keys = fc.array(fc.string({ unit, minLength: 1 }), { maxLength: MAX_DEPTH });
  await fc.assert(
    fc.property(keys, (path) => void expect(parsePath(formatPath(path))).toEqual(path)),
    SEEDED,
  );
});

test('any text is a path that means the same when written out again, or is refused', async () => {
  const text = fc.oneof(fc.string({ unit }), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.property(text, fc.constantFrom(parsePath, parsePattern), (given, parse) => {
      let path: readonly string[];
      try {
        path = parse(given);
      } catch (error) {
        return void expect(error).toBeInstanceOf(Refusal);
      }
      expect(parsePath(formatPath(path))).toEqual(path);
    }),
    SEEDED,
  );
});

test("jq's leading dot means nothing, and a pattern names a group", () => {
  expect(parsePath('.backend.api_status')).toEqual(['backend', 'api_status']);
  expect(parsePattern('backend.*')).toEqual(['backend']);
  expect(parsePattern('*')).toEqual([]);
});

test.each(['a..b', 'a.', 'a\\', '__proto__.x', 'a.constructor', 'a\nb', 'a.'.repeat(17), 'k'.repeat(257)])(
  'refuses %j',
  (text) => expect(() => parsePath(text)).toThrow(Refusal),
);
