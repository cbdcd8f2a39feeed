import { expect, test } from 'vitest';

const hubSources = Object.values(
  import.meta.glob<string>(['../../main/**/*.ts', '!**/*.test.ts'], { eager: true, query: '?raw', import: 'default' }),
);
const locales = Object.values(
  import.meta.glob<{ attention?: { kind?: object; action?: object } }>('../*/locale.ts', { eager: true, import: 'en' }),
);
const named = (part: 'kind' | 'action') => locales.flatMap(({ attention }) => Object.keys(attention?.[part] ?? {}));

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
