import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { MANUAL_TEAM } from '../../../test/repo';
import { PERSON } from '../core/identity';
import { runCommandLine } from './cli/run';

async function scripted(options?: Parameters<typeof testHub>[0]) {
  const team = await testHub(options);
  const { commands, server, identity } = team.hub;
  return {
    async run(...args: string[]) {
      let text = '';
      await runCommandLine(commands, args, { caller: PERSON }, ({ out, err }) => (text += out ?? err ?? ''));
      return text;
    },
    async post(command: string, input: object) {
      const headers = { authorization: `Bearer ${identity.personToken}` };
      const request = { method: 'POST', headers, body: JSON.stringify(input) };
      return (await fetch(`${server.url}/api/${command}`, request)).json();
    },
  };
}

test("HTTP knows a command by team's words too, and a repeat may spell names in another case", async () => {
  const { post } = await scripted();
  const sent = await post('message.send', { to: ['A'], text: 'hi', id: 'key' });
  expect(await post('say', { to: ['a'], text: 'hi', id: 'key' })).toEqual(sent);
  expect(await post('say', { to: ['a'], text: 'Hi', id: 'key' })).toMatchObject({ error: { code: 'conflict' } });
  expect(await post('task.check-overdue', {})).toEqual([]);
  expect(await post('shout', {})).toMatchObject({ error: { code: 'not_found' } });
});

test('wrong input is named in plain words', async () => {
  const { post, run } = await scripted();
  expect(await post('say', { to: 'A', text: 5, id: '' })).toMatchObject({
    error: {
      message: 'message.send: to: must be a list, such as ["a", "b"]; text: must be text; id: must not be empty.',
    },
  });
  expect(await run('progress', '--task', 'T1', '--percent', '150')).toContain('percent: must be at most 100');
  expect(await run('dispatch', 'Add a login page')).toContain('A new task takes --title');
  expect(await run('lock', '--files', 'a.js', 'b.js')).toContain('Quote a text or a glob');
});

test("a file's byte order mark is no part of an argument", async () => {
  const { run } = await scripted();
  await run('state', 'set', 'backend.list', '\ufeff[1]\r');
  expect(JSON.parse(await run('state', 'get', 'backend.list', '--json')).value).toEqual([1]);
});

test('a long id or a hash is not rounded to a number', async () => {
  const { run } = await scripted();
  for (const value of ['1234567890123456789', '1234e56', 42]) {
    await run('state', 'set', 'backend.id', String(value));
    expect(JSON.parse(await run('state', 'get', 'backend.id', '--json')).value).toBe(value);
  }
});

test('a wait that ends in Done says what was left uncommitted', async () => {
  const { run } = await scripted();
  const printed = await run('dispatch', '--title', 'Write', '--command', 'echo a > a.txt', '--wait');
  expect(printed).toContain('changed under no lock and not committed: a.txt');
});

test('logs --follow --json prints one value', async () => {
  const { run } = await scripted();
  await run('dispatch', '--title', 'count', '--command', 'seq 200000');
  const { text, run: ended } = JSON.parse(await run('logs', 'T1', '--follow', '--json'));
  expect(text.trimEnd().split('\n').at(-1)).toBe('200000');
  expect(ended.state).toBe('succeeded');
});

test('status says why an agent is offline, and needs shows what is to be decided', async () => {
  const team = `${MANUAL_TEAM}  C: { role: ops, engine: command, command: [cat] }\n`;
  const { run } = await scripted({ team, trust: false });
  await expect.poll(() => run('status')).toMatch(/C +ops +command +offline +waits for `team trust`/);
  await run('say', '--from', 'A', '--to', 'human', '--text', 'Which port?');
  const needs = await run('needs');
  expect(needs).toContain('agents.C.command: ["cat"]');
  expect(needs).toMatch(/Which port\?\n {2}Answer with: team resolve mail:\S+ reply TEXT \| mark_read/);
});

test('a repeated flag drops nothing, and an agent cannot be lent a command of the person', async () => {
  const { run } = await scripted();
  expect(await run('assign', '--to', 'A', '--to', 'B')).toContain('takes one value');
  expect(await run('assign', '--to', 'A,B')).toContain('a task has one owner');
  const criteria = ['--success-criteria', 'fast, small', '--success-criteria', 'tested'];
  expect(JSON.parse(await run('assign', '--to', 'A', '--title', 'API', ...criteria, '--json'))).toMatchObject({
    id: 'T1',
    successCriteria: 'fast, small\ntested',
  });
  expect(await run('approve', 'T1', '--from', 'MAIN')).toContain('[forbidden]');
  await run('stop');
  expect(await run('status')).toContain('Stop all is in force');
});
