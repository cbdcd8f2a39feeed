import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { connectMcp } from '../test/mcp';
import { MANUAL_TEAM, makeRepo, type Repo } from '../test/repo';
import { type Team, teamIn } from '../test/team';

const test = base.extend<{ repo: Repo; team: Team }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  repo: async ({}, use) => {
    const repo = makeRepo({ '.team/team.yaml': MANUAL_TEAM, 'src/api.py': '' }, '我的 project');
    await use(repo);
    repo.remove();
  },
  team: async ({ repo }, use) => {
    const team = teamIn(repo);
    await use(team);
    await team.down();
  },
});

const outcome = ({ exitCode, stdout }: { exitCode?: number; stdout: string }) => [
  exitCode,
  JSON.parse(stdout).error.code,
];

test('exit statuses and JSON errors follow the conventions, with and without a hub', async ({ team }) => {
  expect(outcome(await team.run(['status', '--json']))).toEqual([1, 'no_hub']);
  expect((await team.run(['say', '--help'])).stdout).toContain('--wait <delivered|processed>');
  const { url, link } = await team.up();
  expect(link).toMatch(`${url}/#code=`);
  expect(await team.json('status')).toMatchObject({
    url,
    epoch: 1,
    agents: [{ name: 'MAIN', role: 'coordinator', engine: 'manual' }, {}, {}],
  });
  for (const args of [
    ['say', '--to', 'A'],
    ['say', '--to', 'A', '--text', 'x', '--loud'],
    ['inbox', '--limit', 'many'],
    ['shout'],
  ]) {
    expect(outcome(await team.run([...args, '--json'])), args.join(' ')).toEqual([2, 'invalid']);
  }
  expect(outcome(await team.run(['say', '--to', 'Z', '--text', 'x', '--json']))).toEqual([1, 'not_found']);
  expect(
    outcome(await team.run(['say', '--to', 'A', '--text', 'x', '--wait', 'delivered', '--timeout', '0.05', '--json'])),
  ).toEqual([1, 'timeout']);
  for (const TEAM_TOKEN of ['', 'wrong', '错\n'])
    expect(outcome(await team.run(['status', '--json'], { env: { TEAM_TOKEN } }))).toEqual([1, 'forbidden']);
  expect(outcome(await team.run(['up', '--headless', '--detach', '--json']))).toEqual([1, 'conflict']);
  expect((await team.down()).exitCode).toBe(0);
  expect((await team.run(['hook', '--closed'])).exitCode).toBe(2);
});

test("an agent's text stays text in team's output, and its paths start at its working directory", async ({
  team,
  repo,
}) => {
  await team.up();
  const env = { TEAM_TOKEN: (await team.run(['token', 'a'])).stdout.trim() };
  const text = '-x \u001b]52;c;aGk=\u0007 \u009b2J $(touch ran) 你好';
  await team.run(['say', '--to', 'MAIN', '--to', 'human', '--text', text], { env });
  const shown = await team.run(['inbox', '--agent', 'main']);
  expect(shown.stdout).toContain('-x \\u001b]52;c;aGk=\\u0007 \\u009b2J $(touch ran) 你好');
  expect(await team.json('inbox')).toMatchObject([{ from: 'A', text }]);
  await team.run(['lock', '--files', 'api.py,new.py', '--task', 'T1'], { env, cwd: join(repo.root, 'src') });
  expect(await team.json('locks')).toMatchObject([{ pattern: 'src/api.py', agent: 'A' }, { pattern: 'src/new.py' }]);
});

test('inbox --follow prints mail as it comes, and says so when the hub goes', async ({ team }) => {
  await team.up();
  const following = team.run(['inbox', '--from', 'A', '--follow', '--json']);
  for (const text of ['one', 'two']) await team.json('say', '--to', 'A', '--text', text, '--wait', 'delivered');
  await team.json('status');
  await team.kill();
  const lines = (await following).stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject([[{ text: 'one' }], [{ text: 'two' }], { error: { code: 'no_hub' } }]);
});

test('a killed hub, git clean and a moved project lose nothing, and no token is left in a log or mirror', async ({
  team,
  repo,
}) => {
  await team.up();
  const token = team.address()!.token;
  await team.json('say', '--to', 'A', '--text', `my token is ${token}`);
  await team.json('lock', '--from', 'A', '--files', 'src', '--task', 'T1');
  await team.kill();
  repo.git('rm', '-rq', '--cached', '.team');
  repo.git('clean', '-fdxq');
  const root = join(repo.scratch, 'moved', 'here');
  mkdirSync(join(root, '..'));
  renameSync(repo.root, root);
  const moved = teamIn({ ...repo, root });
  try {
    await moved.up();
    expect(await moved.json('inbox', '--agent', 'A')).toHaveLength(1);
    expect(await moved.json('locks')).toMatchObject([{ pattern: 'src/**', agent: 'A' }]);
  } finally {
    await moved.down();
    renameSync(root, repo.root);
  }
  const journal = readFileSync(join(repo.root, '.git/bullpen/journal/events-000000.jsonl'), 'utf8');
  expect([journal.includes('my token is'), journal.includes(token)]).toEqual([true, false]);
});

for (const over of ['HTTP', 'stdio'] as const) {
  test(`the official MCP client works over ${over}, also across a restart`, async ({ team, repo }) => {
    await team.up();
    const token = await team.json('token', 'A');
    const { client, use } = await connectMcp(repo, token, over);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['say', 'inbox', 'ack', 'lock', 'team']),
    );
    const { id } = await team.json('say', '--to', 'A', '--text', 'hello');
    await team.kill();
    await team.up('--headless');
    expect(JSON.parse((await use('inbox')).text)).toMatchObject([{ id, text: 'hello' }]);
    expect(await use('ack', { messages: [id] })).toMatchObject({ isError: false });
    expect(await use('say', { to: ['B'], text: 'psst' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('star team'),
    });
    expect(await use('say', { recipient: 'MAIN' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('It takes: to'),
    });
    expect(await use('team', { args: ['--help'] })).toMatchObject({
      isError: false,
      text: expect.stringContaining('trace'),
    });
    expect(await use('team', { args: ['token'] })).toMatchObject({
      isError: true,
      text: expect.stringContaining('Only the person'),
    });
    await client.close();
  });
}
