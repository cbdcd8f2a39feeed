import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { editYaml } from './edit-yaml';

const TEAM = `# 我们的团队
version: 1
topology: star     # or open

agents:
  # The one that plans.
  MAIN: {role: coordinator,  engine: manual}   # keep
  A: { role: frontend, engine: manual, args: [a,b] }
`;

test.each(['\n', '\r\n'])('an edit changes its own line alone, with line ends %j', (end) => {
  const changes = [
    { path: ['topology'], value: 'open' },
    { path: ['agents', 'B'], value: { role: 'backend', engine: 'manual' } },
    { path: ['branch'] },
  ];
  const expected = `${TEAM.replace('star     #', 'open #')}  B: { role: backend, engine: manual }\n`;
  expect(editYaml(TEAM.replaceAll('\n', end), changes)).toBe(expected.replaceAll('\n', end));
});

test('a rule that is moved takes its comments along', () => {
  const rules = [
    '  # 页面 first\n  - {match: [page],  to: A}   # keep\n',
    '  - match: [api]\n    # by role\n    to: backend\n',
    '  # last resort\n  - { match: [x], to: MAIN }\n',
  ];
  const fileOf = (...order: number[]) =>
    `${TEAM}# who gets what\nrouting:\n${order.map((n) => rules[n]).join('')}\n# end\n`;
  const moved = (from: number, moveTo: number) => editYaml(fileOf(0, 1, 2), [{ path: ['routing', from], moveTo }]);
  expect(moved(0, 1)).toBe(fileOf(1, 0, 2));
  expect(moved(2, 0)).toBe(fileOf(2, 0, 1));
  expect(moved(1, 2)).toBe(fileOf(0, 2, 1));
  expect(() => moved(2, 3)).toThrow('routing.2 is no item of a list that has an index 3');
});

test('blank lines stay between the rules that are moved', () => {
  const rules = ['  # money\n  - of: A\n    by: MAIN # strict\n', '  # the rest\n  - by: A\n'];
  const fileOf = (listed: string[]) => `${TEAM}review:\n${listed.join('\n')}`;
  expect(editYaml(fileOf(rules), [{ path: ['review', 0], moveTo: 1 }])).toBe(fileOf(rules.toReversed()));
});

test.each([
  'review:\n',
  'review: # in order\n',
  'review: # in order\n\n',
  'review:\n  # a heading\n\n',
  'review: # in order\n\n  # a heading\n\n',
])('the first rule is removed with its comment alone, under %j', (head) => {
  const rules = ['  # money\n  # and tax\n  - of: A\n    by: MAIN\n', '  # the rest\n  - by: A\n'];
  const text = `${TEAM}${head}${rules.join('\n')}`;
  expect(editYaml(text, [])).toBe(text);
  expect(editYaml(text, [{ path: ['review', 0] }])).toBe(`${TEAM}${head}${rules[1]}`);
});

test('so is the first entry of a map', () => {
  expect(editYaml(TEAM, [{ path: ['agents', 'MAIN'] }])).toBe(TEAM.replace(/ {2}# The one.*keep\n/s, ''));
});

test('a list or a map that is set whole keeps the comments of what stays in it', () => {
  const text = `${TEAM}copy:
  # secrets
  - .env # local
  - old
  # for TLS
  - "cert.pem"
review:
  - by: A
    checklist:
      # the usual
      tested: It has a test # always
      # PCI
      logged: No card is logged
      gone: Not needed
`;
  const changes = [
    { path: ['copy'], value: ['.env', 'cert.pem', 'new'] },
    { path: ['review', 0, 'checklist'], value: { tested: 'It has two', logged: 'No card is logged', fast: 'It is' } },
  ];
  expect(editYaml(text, changes)).toBe(
    text
      .replace('  - old\n', '')
      .replace('.pem"\n', '.pem"\n  - new\n')
      .replace('a test', 'two')
      .replace('gone: Not needed', 'fast: It is'),
  );
});

test('a text with a mistake is refused with its line, and one from an outdated editor as a conflict', async () => {
  const { call, repo } = await testHub({ team: TEAM });
  await expect(call('config.replace', { base: TEAM, text: TEAM.replace('frontend', 'a b') })).rejects.toThrow(
    /^team.yaml line 8: agents.A.role/,
  );
  const text = TEAM.replace('star', 'open');
  expect((await call('config.replace', { base: TEAM, text })).config.topology).toBe('open');
  await expect(call('config.replace', { base: TEAM, text: TEAM })).rejects.toMatchObject({ code: 'conflict' });
  expect(repo.read('.team/team.yaml')).toBe(text);
});
