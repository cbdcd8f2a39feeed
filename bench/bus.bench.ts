import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from '../e2e/support/app';
import { teamScript } from '../test/team';
import { clientOf } from './support/client';
import { median, medians, mediansOf, perSecond, range } from './support/measure';
import { timeNode } from './support/process';
import { report } from './support/row';

const TEXT = 'Please look at the order export and say what is missing.';

test('the bus over HTTP', async ({ launch }) => {
  const { team, repo } = await launch({ page: false });
  const server = fork(join(import.meta.dirname, 'support/echo.cjs'), [join(repo.scratch, 'echo.db')], { env: {} });
  try {
    const [port] = await once(server, 'message');
    const echo = clientOf({ url: `http://127.0.0.1:${port}`, token: team.address()!.token });
    const person = clientOf(team.address()!);
    const a = clientOf({ ...team.address()!, token: await team.json('token', 'A') });

    const trip = await medians(
      {
        async ours() {
          await person('message.send', { to: ['A'], text: TEXT });
          const [{ id }] = await a('message.inbox');
          await a('message.ack', { messages: [id] });
        },
        async bare() {
          for (let call = 0; call < 3; call++) await echo('commit', { to: ['A'], text: TEXT });
        },
      },
      1500,
    );

    const rates = { ours: [] as number[], bare: [] as number[] };
    for (let round = 0; round < 7; round++) {
      const input = (index: number) => ({ to: ['B'], text: TEXT, id: `${round}-${index}` });
      rates.bare.push(await perSecond(32, 10_000, (index) => echo('echo', input(index))));
      rates.ours.push(await perSecond(32, 10_000, (index) => person('message.send', input(index))));
    }
    expect(await person('message.inbox', { agent: 'B', limit: 100_000 })).toHaveLength(70_000);

    report({
      work: 'Durable sends over HTTP, 32 clients',
      unit: '/s',
      value: median(rates.ours),
      baseline: { name: 'a bare `node:http` echo', value: median(rates.bare) },
      target: { atLeast: 0.5 },
    });
    report({
      work: 'Send, inbox and ack, 1 client',
      unit: 'ms',
      value: trip.ours,
      baseline: { name: 'three echoes with a commit each', value: trip.bare },
      target: { atMost: 2 },
    });
  } finally {
    server.kill();
  }
});

test('team as a whole process', async ({ launch }) => {
  // No program is at CLAUDE_PATH, so the agent has a token and an edit hook but no process.
  const { team, repo } = await launch({
    team: 'version: 1\nagents:\n  MAIN: { role: coordinator, engine: manual }\n  A: { role: frontend, engine: claude }\n',
    files: Object.fromEntries(range(50).map((n) => [`free${n}.js`, 'export {};\n'])),
    page: false,
  });
  await team.json('lock', '--from', 'MAIN', '--task', 'T1', '--files', 'held.js');
  const asAgent = { TEAM_TOKEN: await team.json('token', 'A') };
  const hook = (file_path: string, denied = false) => {
    const edit = { hook_event_name: 'PreToolUse', tool_name: 'Edit', tool_input: { file_path }, cwd: repo.root };
    repo.write('../hook.json', JSON.stringify(edit));
    const { ms, stdout } = timeNode(repo, [teamScript, 'hook', '--closed'], asAgent, '../hook.json');
    expect(stdout.includes('deny')).toBe(denied);
    return ms;
  };
  const { bare, ...ours } = await mediansOf(
    {
      bare: () => timeNode(repo, ['-e', '0']).ms,
      '`team say`': () => timeNode(repo, [teamScript, 'say', '--to', 'MAIN', '--text', TEXT]).ms,
      '`team status`': () => timeNode(repo, [teamScript, 'status']).ms,
      'The edit hook denies a held file': () => hook('held.js', true),
      'The edit hook locks a free file': (round) => hook(`free${round}.js`),
      'The edit hook allows the holder': () => hook('free0.js'),
    },
    40,
  );
  for (const [name, value] of Object.entries(ours)) {
    const baseline = { name: '`node -e 0`', value: bare };
    report({ work: `${name}, as a whole process`, unit: 'ms', value, baseline, target: { atMost: 2 } });
  }
});
