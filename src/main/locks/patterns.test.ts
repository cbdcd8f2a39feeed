import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PatternIndex } from './pattern-index';
import { covers, overlaps } from './patterns';

test.each([
  ['src/*', 'src/api.py', true],
  ['src/*.ts', 'src/a*', true],
  ['**/*.ts', 'src/**', true],
  ['src/**/test', '*/test', true],
  ['*', '.env', true],
  ['v1.2', 'v1.2/notes.md', true],
  ['app/[id]/page.tsx', 'app/[id]/**', true],
  ['café.txt', 'cafe\u0301.txt', true],
  ['文?.md', '文档.md', true],
  ['app/[id]/page.tsx', 'app/i/page.tsx', false],
  ['src/{a,b}.ts', 'src/a.ts', false],
  ['**/*.ts', '**/*.css', false],
  ['**/*.ts', 'docs/readme.md', false],
  ['src/*.ts', 'src/deep/a.ts', false],
  ['src/**', 'src2/a.ts', false],
  ['src/**', '*', false],
])('%s and %s: overlap is %s', (a, b, expected) => {
  expect([overlaps(a, b), overlaps(b, a)]).toEqual([expected, expected]);
});

test('a wildcard in a real file name is only a character', () => {
  expect([covers('a.ts', '*.ts'), covers('*.ts', '*.ts')]).toEqual([false, true]);
});

const words = (letters: string[], most: number): string[] =>
  most === 0 ? [] : [...letters, ...words(letters, most - 1).flatMap((word) => letters.map((letter) => word + letter))];

test('two globs overlap exactly when trying every short path finds one under both', async () => {
  const names = words(['a', 'b'], 2);
  const paths = words(
    names.map((name) => `/${name}`),
    4,
  );
  const toRegExp = (glob: string) =>
    new RegExp(
      `^${glob
        .split('/')
        .map((part, i, all) =>
          part === '**'
            ? `(/[^/]+)${i === all.length - 1 ? '+' : '*'}`
            : `/${part.replaceAll('?', '[^/]').replaceAll('*', '[^/]*')}`,
        )
        .join('')}$`,
    );
  const glob = fc
    .array(fc.constantFrom('a', 'b', 'ab', '*', '?', 'a*', '*b', 'b?', '**'), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('/'))
    .filter((text) => /[*?]/.test(text));
  await fc.assert(
    fc.property(glob, glob, (a, b) => {
      const [first, second] = [toRegExp(a), toRegExp(b)];
      expect(overlaps(a, b)).toBe(paths.some((path) => first.test(path) && second.test(path)));
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('an index finds the same patterns as comparing with each one does', () => {
  const segment = fc.constantFrom('a', 'b', 'ab', 'a*', '?', '**');
  const pattern = fc.array(segment, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'));
  fc.assert(
    fc.property(fc.array(pattern), pattern, (all, wanted) => {
      const index = PatternIndex.of(all);
      expect(index.overlapping(wanted).sort()).toEqual(all.filter((one) => overlaps(one, wanted)).sort());
      expect(index.covering(wanted) !== undefined).toBe(all.some((one) => covers(one, wanted)));
    }),
    { numRuns: 1000 },
  );
});
