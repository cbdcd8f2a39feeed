import { parseSync, Visitor } from 'vite';
import { expect, test, vi } from 'vitest';
import { HUB_PHRASES } from './hub-phrases';
import { hubWords, inChinese, outputWords } from './hub-words';
import { BLANK } from './phrase';

vi.mock('./language', () => ({ currentLanguage: () => 'zh' }));

const MARK = '§';

/** Only agents, `team` and other clients meet the refusals of these. So it is with `forbidden`: the person may do all. */
const NOT_IN_THE_APP = [
  'agents/index',
  'bus/(inbox|messages|serve-sending)',
  'core/identity',
  'doctor/without-hub',
  'landing/verdicts',
  'lobby/serve-lobby',
  'locks/serve-locks',
  'metrics/rows',
  'server/.*',
  'tasks/(claim|serve-work)',
  'workflow/plan',
].map((file) => new RegExp(`/main/${file}\\.ts$`));

/** All that an expression can say, with a mark for each value that is put into it. */
function wordingsOf(node, constants = new Map()): string[] {
  const within = (part) => wordingsOf(part, constants);
  if (node?.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node?.type === 'Identifier' && constants.has(node.name)) return [MARK, ...wordingsOf(constants.get(node.name))];
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(within);
  if (node?.type === 'LogicalExpression') return [node.left, node.right].flatMap(within);
  if (node?.type !== 'TemplateLiteral') return [MARK];
  return node.expressions.reduce(
    (starts, part, index) =>
      starts.flatMap((start) => within(part).map((words) => start + words + node.quasis[index + 1].value.cooked)),
    [node.quasis[0].value.cooked],
  );
}

const said = new Set<string>();
const shown = {
  'title in Needs you': new Set<string>(),
  refusal: new Set<string>(),
  "line of a card's log": new Set<string>(),
  'finding of the doctor': new Set<string>(),
  'mistake in an input': new Set<string>(),
};
const sources = import.meta.glob<string>(['../../{main,shared}/**/*.ts', '!**/*.test.ts'], {
  eager: true,
  query: '?raw',
  import: 'default',
});
for (const [file, source] of Object.entries(sources)) {
  const constants = new Map();
  const inApp = !NOT_IN_THE_APP.some((pattern) => pattern.test(file));
  const note = (kind: keyof typeof shown, node) => wordingsOf(node).map((words) => shown[kind].add(words));
  const raises = source.includes('attention.raise(') || file.includes('/landing/');
  const named = (name: string, node) => {
    if (raises && name === 'title') note('title in Needs you', node);
    if (inApp && file.includes('/doctor/') && (name === 'text' || name === 'fix')) note('finding of the doctor', node);
  };
  const text = (node) => {
    for (const words of wordingsOf(node, constants)) said.add(words);
    const checks = /plain-issues|shared\/config\//.test(file);
    if (checks && /^(must|may|is|has|needs|names) /.test(wordingsOf(node)[0]!)) note('mistake in an input', node);
  };
  new Visitor({
    Literal: text,
    TemplateLiteral: text,
    Property: ({ key, value }) => named(key.name, value),
    VariableDeclarator({ id, init }) {
      constants.set(id.name, init);
      named(id.name, init);
    },
    NewExpression({ callee, arguments: [code, message] }) {
      if (inApp && callee.name === 'Refusal' && code.value !== 'forbidden') note('refusal', message);
    },
    CallExpression({ callee, arguments: [, line] }) {
      if (callee.property?.name === 'log') note("line of a card's log", line);
    },
  }).visit(parseSync(file, source).program);
}

const isWorded = (wording: string) => /[a-z]/i.test(wording);

/** Each phrase as it may stand in the source. It may spell out one word that the hub puts in, such as "overdue". */
const forms = HUB_PHRASES.map(([en]) => en.replace(BLANK, MARK))
  .filter(isWorded)
  .map((phrase) => [
    phrase,
    ...[...phrase.matchAll(/\w+/g)]
      .map(({ 0: word, index }) => phrase.slice(0, index) + MARK + phrase.slice(index + word.length))
      .filter(isWorded),
  ]);

test('the hub still says each phrase, word for word', () => {
  expect(forms.filter((ways) => !ways.some((way) => said.has(way))).map(([phrase]) => phrase)).toEqual([]);
});

test.each(Object.entries(shown))('each %s has a phrase', (_kind, wordings) => {
  const known = new Set(forms.flat());
  const worded = [...wordings].filter(isWorded);
  expect(worded.length).toBeGreaterThan(20);
  expect(worded.filter((wording) => !known.has(wording))).toEqual([]);
});

test('no phrase hides a later one, and none has a blank that its English lacks', () => {
  const samples = {
    state: ['done', '已完成'],
    ids: ['T1', 'T1'],
    api: ['task.create', 'task.create'],
    phrase: ['Approved', '已批准'],
    sentence: ['It has no network.', '它不能访问网络。'],
  };
  const fill = (phrase: string, language: number) =>
    phrase.replace(BLANK, (_, name) => samples[name.replace(/\d$/, '')]?.[language] ?? `<${name}>`);
  expect(HUB_PHRASES.map(([en]) => inChinese(fill(en, 0)))).toEqual(HUB_PHRASES.map(([, zh]) => fill(zh, 1)));
});

test.each([
  ['T1: C gave no verdict.', 'T1：C 没有给出评审结论。'],
  ['T1: The check test failed. That makes 3 failures.', 'T1：检查 test 未通过。已累计失败 3 次。'],
  ['Waits for you: The check test failed. That makes 3 failures.', '等你处理：检查 test 未通过。已累计失败 3 次。'],
  [
    'Waits for you: a b.js held uncommitted changes before this task locked it.',
    '等你处理：a b.js 在本任务加锁之前已有未提交的更改。',
  ],
  ['The check test failed.\n\nf(); g()', '检查 test 未通过。\n\nf(); g()'],
  ['T1 failed at analyze: Export', 'T1 在分析阶段失败：Export'],
  [
    "review → doing: C's review failed, with a score of 4/10:\n- a; b",
    '待审 → 进行中：C 的评审未通过，得分 4/10：\n- a; b',
  ],
  ['Paused: T2 reached its cap of $5.00', '已暂停：T2 已达到上限 $5.00'],
  ['T1 is built: A asks you {task} $&', 'T1 已完成：A asks you {task} $&'],
  ['Queued for D: waits for T2 (doing), T3 (todo)', '已为 D 排队：等待 T2（进行中）, T3（待办）'],
  ['review → doing: The check test failed.\n\n1 failing.', '待审 → 进行中：检查 test 未通过。\n\n1 failing.'],
  ['doing → review: It is done', '进行中 → 待审：It is done'],
  ['Run R1 failed with exit code 2 after 1.5 s', '运行 R1 已失败，退出码 2，用时 1.5 s'],
  ['team.yaml line 6: agents.B.role is empty', 'team.yaml 第 6 行：agents.B.role 不能为空'],
  ['task.create: title is required; files: must be text.', 'task.create：title 必须填写；files：必须是文本。'],
  ['A may not write b.c. It may write a.*.', 'A 不得写入 b.c。它可以写入 a.*。'],
  ['Note: it waits for the API; see above. Then go on.', 'Note: it waits for the API; see above. Then go on.'],
])("phrases nest, and people's own words stay: %s", (english, chinese) => {
  expect(inChinese(english)).toBe(chinese);
});

test.each([
  ['Ended with exit code 1.', '已结束，退出码 1。'],
  ['Ended with SIGKILL.', '以 SIGKILL 结束。'],
  ['Ended after its time limit of 600 s.', '超过 600 秒的时限，已被终止。'],
])('under an output, only the line on how it ended is worded: %s', (english, chinese) => {
  const output = 'Approved\nEnded with errors.\n';
  expect(outputWords(output + english)).toBe(output + chinese);
  expect(hubWords(`The check test failed.\n\n${output}${english}`)).toBe(`检查 test 未通过。\n\n${output}${chinese}`);
});
