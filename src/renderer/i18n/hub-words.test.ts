import { parseSync, Visitor } from 'vite';
import { expect, test } from 'vitest';
import { HUB_PHRASES } from './hub-phrases';
import { inChinese } from './hub-words';

const BLANK = '§';

/** All that an expression can say, with a mark for each value that is put into it. */
function wordingsOf(node): string[] {
  if (node?.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(wordingsOf);
  if (node?.type !== 'TemplateLiteral') return [BLANK];
  return node.expressions.reduce(
    (starts, part, index) =>
      starts.flatMap((start) => wordingsOf(part).map((words) => start + words + node.quasis[index + 1].value.cooked)),
    [node.quasis[0].value.cooked],
  );
}

const said = new Set<string>();
const titles = new Set<string>();
const sources = import.meta.glob<string>(['../../main/**/*.ts', '!**/*.test.ts'], {
  eager: true,
  query: '?raw',
  import: 'default',
});
for (const [file, source] of Object.entries(sources)) {
  const note = (set: Set<string>, node) => wordingsOf(node).map((words) => set.add(words));
  const raises = source.includes('attention.raise(') || file.includes('/landing/');
  new Visitor({
    Literal: (node) => note(said, node),
    TemplateLiteral: (node) => note(said, node),
    Property: ({ key, value }) => raises && key.name === 'title' && note(titles, value),
    VariableDeclarator: ({ id, init }) => raises && id.name === 'title' && note(titles, init),
  }).visit(parseSync(file, source).program);
}

const phrases = HUB_PHRASES.map(([en]) => en.replace(/\{\w+\}/g, BLANK));

/** A phrase may spell out one word that the hub puts in, as "overdue" in "T1 is overdue". */
const fits = (phrase: string, wording: string) =>
  phrase === wording ||
  (/\w/.test(wording) &&
    [...phrase.matchAll(/\w+/g)].some(
      ({ 0: word, index }) => phrase.slice(0, index) + BLANK + phrase.slice(index + word.length) === wording,
    ));

test('the hub still says each phrase, word for word', () => {
  const wordings = [...said].filter((wording) => wording.includes(BLANK));
  expect(phrases.filter((phrase) => !said.has(phrase) && !wordings.some((one) => fits(phrase, one)))).toEqual([]);
});

test('each title in Needs you has a phrase', () => {
  const worded = [...titles].filter((title) => /\w/.test(title));
  expect(worded.length).toBeGreaterThan(30);
  expect(worded.filter((title) => !phrases.some((phrase) => fits(phrase, title)))).toEqual([]);
});

test('no phrase hides a later one', () => {
  const fill = (phrase: string) => phrase.replace(/\{(\w+)\}/g, '<$1>');
  expect(HUB_PHRASES.map(([en]) => inChinese(fill(en)))).toEqual(HUB_PHRASES.map(([, zh]) => fill(zh)));
});

test.each([
  ['T1: C gave no verdict.', 'T1：C 没有给出评审结论。'],
  ['Waits for you: The check test failed. That makes 3 failures.', '等你处理：检查 test 未通过。已累计失败 3 次。'],
  [
    'Waits for you: a b.js held uncommitted changes before this task locked it.',
    '等你处理：a b.js 在本任务加锁之前已有未提交的更改。',
  ],
  ['Paused: T2 reached its cap of $5.00', '已暂停：T2 已达到上限 $5.00'],
  ['T1 is built: A asks you {task} $&', 'T1 已完成：A asks you {task} $&'],
  ['Something else', 'Something else'],
])("phrases nest, and people's own words stay: %s", (english, chinese) => {
  expect(inChinese(english)).toBe(chinese);
});
