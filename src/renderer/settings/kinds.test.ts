import { expect, test } from 'vitest';
import { textAt, valueOfText } from './kinds';

test.each([
  ['words', ['sh', '-c', `echo "it's" $HOME`, '', '中文']],
  ['number', 2_000_000_000],
  ['number', 0.075],
  ['cap', false],
  ['lines', []],
  ['keywords', ['user page', '页面']],
  ['pairs', { hook: 'Opens well: in one line' }],
] as const)('%s %j comes back from its field as it was', (kind, value) => {
  const setting = { key: 'a.b', kind };
  expect(valueOfText(setting, textAt({ a: { b: value } }, setting))).toEqual(value);
});

test('Chinese commas part keywords, and a decimal comma is never read as thousands', () => {
  expect(valueOfText({ key: 'a', kind: 'keywords' }, '文案，推文、 文章,')).toEqual(['文案', '推文', '文章']);
  for (const text of ['1,5', '0,125']) expect(valueOfText({ key: 'a', kind: 'number' }, text)).toBe(text);
});

test('a cap takes the false that its refusal offers', () => {
  expect(valueOfText({ key: 'a', kind: 'cap' }, 'false')).toBe(false);
});

test('a price may begin with its point', () => {
  expect(valueOfText({ key: 'a', kind: 'number' }, '.5')).toBe(0.5);
});
