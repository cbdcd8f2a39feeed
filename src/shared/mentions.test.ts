import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMentions } from './mentions';

const NAMES = ['A', 'AB', 'scripter', '小王', 'all', '所有人'];
const found = (text) => findMentions(text, NAMES).map(({ name, known }) => (known ? name : `?${name}`));

test.each([
  ['@a look, then @SCRIPTER.', ['A', 'scripter']],
  ['请@scripter写脚本，再让＠小王测试，@所有人看看', ['scripter', '小王', '所有人']],
  ['@AB and @A@scripter, (@A) **@A**', ['AB', 'A', 'scripter', 'A', 'A']],
  ['@Alice, @all-hands and @老李', ['?Alice', '?all-hands', '?老李']],
  ['bob@A.com, bob@scripter, 张三@scripter.cn', []],
  ['`@A` and ``x ` @A`` and\r\n```js\r\n@A\r\n```\r\n@scripter', ['scripter']],
  ['~~~\n@A never closed', []],
  ['a stray ` before @A', ['A']],
  ['https://example.com/@A @types/node @A/b 3 @ 5 @10am', []],
])('finds the mentions in %j', (text, names) => {
  expect(found(text)).toEqual(names);
});

test('gets through a megabyte of hostile text', () => {
  for (const piece of ['`', '` `` ', '@', '```\n', ' ', '> ', '~'])
    expect(found(piece.repeat(1e6 / piece.length))).toEqual([]);
});

test('in any text the mentions are in order, each after its @, and one put in front is found', async () => {
  const pieces = fc.constantFrom(
    ...NAMES,
    '@',
    '＠',
    '`',
    '```',
    '\n',
    '\r\n',
    ' ',
    '.',
    '/',
    '-',
    'http://',
    'İ',
    '😀',
  );
  const texts = fc.array(pieces, { maxLength: 30 }).map((parts) => parts.join(''));
  await fc.assert(
    fc.property(texts, (text) => {
      let reached = 0;
      for (const { name, start, end } of findMentions(text, NAMES)) {
        expect(start).toBeGreaterThanOrEqual(reached);
        expect(text.slice(start, end).replace('＠', '@').toLowerCase()).toBe(`@${name}`.toLowerCase());
        reached = end;
      }
      expect(found(`@scripter\n${text}`)).toEqual(['scripter', ...found(text)]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
