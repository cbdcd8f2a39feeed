import { expect, test } from 'vitest';
import { HEADLINES, headlineIn } from './headlines';

const hubSources = Object.values(
  import.meta.glob<string>(['../../main/**/*.ts', '!**/*.test.ts'], { eager: true, query: '?raw', import: 'default' }),
);
const locales = Object.values(
  import.meta.glob<{ attention?: { kind?: object; action?: object } }>('../*/locale.ts', { eager: true, import: 'en' }),
);
const named = (part: 'kind' | 'action') => locales.flatMap(({ attention }) => Object.keys(attention?.[part] ?? {}));

test("a title is given in Chinese, with people's own words untouched", () => {
  expect(headlineIn('zh', 'B asks you about T3')).toBe('B 就 T3 向你提问');
  expect(headlineIn('zh', 'T1: C gave no verdict.')).toBe('T1：C 没有给出评审结论。');
  expect(headlineIn('zh', 'T1 is built: A asks you {task} $&')).toBe('T1 已完成：A asks you {task} $&');
  expect(headlineIn('zh', 'Something else')).toBe('Something else');
  expect(headlineIn('en', 'B asks you')).toBe('B asks you');
});

test('the hub still uses the words of each headline', () => {
  const wordsOf = (template: string) =>
    template.replace(/\{\w+\}|^Paused| is (overdue|stalled)/g, '').match(/\w+/g) ?? [];
  const files = hubSources.map((source) => new Set(source.match(/\w+/g)));
  expect(HEADLINES.filter(([en]) => !files.some((words) => wordsOf(en).every((word) => words.has(word))))).toEqual([]);
});

test('every kind and answer that the hub offers has a name', () => {
  const lists = hubSources.flatMap((source) => source.match(/\bactions(: | = )[^\n]*\]/g) ?? []);
  const offered = lists.flatMap((list) => list.slice(list.indexOf('[')).match(/(?<=')\w+(?=')/g) ?? []);
  expect(offered.length).toBeGreaterThan(30);
  expect(offered.filter((action) => !named('action').includes(action))).toEqual([]);

  const raising = hubSources.filter((source) => source.includes('attention.raise('));
  const kinds = raising.flatMap((source) =>
    [...source.matchAll(/\.raise\(\{[^;]*?kind: (?:'(\w+)'|([A-Z]+))/g)].flatMap(
      ([, word, constant]) => word ?? new RegExp(`${constant} = '(\\w+)'`).exec(source)?.[1] ?? [],
    ),
  );
  expect(kinds.length).toBeGreaterThan(10);
  expect(kinds.filter((kind) => !named('kind').includes(kind))).toEqual([]);
});
