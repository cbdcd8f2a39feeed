import { expect, test } from 'vitest';

const locales = Object.values(import.meta.glob<{ en: object; zh: object }>('../*/locale.ts', { eager: true }));
const sources = Object.entries(
  import.meta.glob<string>(['../**/*.{ts,tsx}', '!**/*.test.*'], { eager: true, query: '?raw', import: 'default' }),
);

function flatten(tree: object, prefix = ''): [string, string][] {
  return Object.entries(tree).flatMap(([key, value]): [string, string][] =>
    typeof value === 'object' ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

const en = new Map(locales.flatMap((locale) => flatten(locale.en)));
const zh = new Map(locales.flatMap((locale) => flatten(locale.zh)));
const found = (pattern: RegExp) =>
  sources.flatMap(([file, text]) => [...text.matchAll(pattern)].map(([, match = '']) => ({ file, match })));

test('English and Chinese have the same strings, with the same blanks to fill', () => {
  expect([...zh.keys()].sort()).toEqual([...en.keys()].sort());
  const blanks = (text = '') =>
    [...new Set(text.match(/{{\w+/g))]
      .filter((blank) => blank !== '{{count')
      .sort()
      .join();
  expect([...en].filter(([key, text]) => !text || !zh.get(key) || blanks(text) !== blanks(zh.get(key)))).toEqual([]);
});

test('no sentence is left in English', () => {
  expect([...zh].filter(([key, text]) => text === en.get(key) && /^[A-Z][a-z]+ [a-z]+/.test(text))).toEqual([]);
});

test('every string that the code asks for exists', () => {
  const asked = [...found(/\bt\(\s*['`]([\w.${}]+)['`]/g), ...found(/\blabel: '(\w+\.[\w.]+)'/g)];
  const keys = [...en.keys()];
  const exists = (key: string) => {
    const pattern = new RegExp(`^${key.replace(/\$\{.*?\}/g, '.+')}(_other)?$`);
    return keys.some((known) => pattern.test(known));
  };
  expect(asked.length).toBeGreaterThan(200);
  expect(asked.filter(({ match }) => !exists(match))).toEqual([]);
});

test('no component holds words of its own', () => {
  const words = [...found(/>\s*([A-Z][a-z]+[\w ,.…]*)\s*<\//g), ...found(/(?:label|title|hint)="([A-Z][^"]*)"/g)];
  expect(words.filter(({ file, match }) => file.endsWith('.tsx') && match !== 'Bullpen')).toEqual([]);
});
