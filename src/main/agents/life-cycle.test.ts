import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { commandAgent } from '../../../test/command-agent';
import { testHub } from '../../../test/hub';
import { MANUAL_TEAM } from '../../../test/repo';
import { startOf } from '../terminals/kill-tree';

test('a crashed agent restarts with backoff, and the person is told once it keeps crashing', async () => {
  const clock = manualClock();
  const world = await commandAgent({ clock, agent: { command: ['sh', '-c', 'exit 3'] } });
  for (const seconds of [1, 2, 4, 8, 16]) {
    await expect.poll(() => world.view().problem).toMatchObject({ restartAt: clock.now() + seconds * 1000 });
    await clock.advance(seconds * 1000);
  }
  await expect.poll(() => world.needs('agent_down')).toMatchObject([{ title: 'A keeps crashing' }]);
});

test('Stop all interrupts the turn, and holds mail and restarts across a relaunch', async () => {
  const world = await commandAgent();
  await world.say('ASK');
  await world.reaches('working');
  await world.call('team.halt', {});
  await world.reaches('idle');
  await world.say('held');
  await world.restart();
  expect(world.view()).toMatchObject({ state: 'offline', pid: null, mail: { wait: 'halted' } });
  await expect(world.as('A')('team.resume', {})).rejects.toMatchObject({ code: 'forbidden' });
  await world.call('team.resume', {});
  await expect.poll(world.submitted).toEqual([expect.stringContaining('ASK'), expect.stringContaining('held')]);
});

test('restarts leave one process, and removal leaves none, not one that ignores SIGTERM or has detached', async () => {
  const world = await testHub();
  const bystander = execa('sleep', ['600'], { reject: false });
  onTestFinished(() => void bystander.kill());
  const record = join(world.repo.scratch, 'pids');
  const pids = () => (existsSync(record) ? readFileSync(record, 'utf8').trim().split(/\s+/).map(Number) : []);
  const alive = async () => (await Promise.all(pids().map(startOf))).filter(Boolean).length;
  const script = `const child = require('child_process').spawn('sh', ['-c', '(trap "" TERM HUP; exec sleep 600) & echo $! >> ../pids'], { detached: true });
    child.on('exit', () => require('fs').appendFileSync('../pids', process.pid + '\\n')); setInterval(() => {}, 1e6)`;
  await world.call('agent.add', {
    agent: 'C',
    role: 'x',
    engine: 'command',
    command: [process.execPath, '-e', script],
  });
  await expect.poll(pids).toHaveLength(2);
  await Promise.all([1, 2, 3].map(() => world.call('agent.restart', { agent: 'c' })));
  await expect.poll(pids).toHaveLength(4);
  expect(await alive()).toBe(2);

  await world.call('message.send', { to: ['C'], text: 'Hello' });
  await world.call('agent.remove', { agent: 'C' });
  await expect.poll(alive).toBe(0);
  expect(await startOf(bystander.pid!)).toBeDefined();
  expect(world.hub.attention.list('mail_failed')).toHaveLength(1);
  expect(world.repo.read('.team/team.yaml')).not.toContain('C:');
});

test("a launched agent's token ends with its epoch, and a manual agent's connect lines go on working", async () => {
  const world = await commandAgent();
  const stale = world.hub.identity.agentToken('A');
  const { shell, mcp, prompt } = await world.call('agent.connect', { agent: 'main' });
  await world.call('message.send', { to: ['MAIN'], text: 'While you were away' });
  await world.restart();
  expect(() => world.hub.identity.identify(stale)).toThrow(/earlier/);
  const token = JSON.parse(mcp).mcpServers.team.headers.Authorization.replace('Bearer ', '');
  const mail = await world.hub.commands.call('message.inbox', {}, { caller: world.hub.identity.identify(token) });
  expect(mail).toMatchObject([{ text: 'While you were away' }]);
  expect([shell, prompt]).toEqual([expect.stringContaining(token), expect.stringContaining('You are MAIN')]);
  await expect(world.call('agent.connect', { agent: 'A' })).rejects.toThrow('The hub runs A itself');
});

test('an agent that idles on a question is reminded once, and then the person is told', async () => {
  const clock = manualClock();
  const world = await commandAgent({ clock });
  await world.call('task.create', { title: 'Design' });
  await world.hub.store.write(() =>
    world.hub.bus.send({ type: 'verify', from: 'MAIN', to: ['A'], task: 'T1', text: 'Right?' }),
  );
  const idles = async (submissions: number) => {
    await expect.poll(world.submitted).toHaveLength(submissions);
    const mail = await world.as('A')('message.inbox', {});
    await world.as('A')('message.ack', { messages: mail.map(({ id }) => id) });
    await world.reaches('idle');
    await clock.advance(30_000);
  };
  await idles(1);
  await idles(2);
  expect(world.submitted()[1]).toContain('MAIN still waits for your answer');
  await expect.poll(() => world.needs('unreported')).toMatchObject([{ title: 'A has not answered the verify on T1' }]);
});

test('a CLI that is not installed needs the person once a task waits for it, and not before', async () => {
  const { call } = await testHub({
    team: MANUAL_TEAM.replace('frontend, engine: manual', 'frontend, engine: command, command: [no-such-cli]'),
  });
  const problem = async () => (await call('agent.list', {})).find(({ name }) => name === 'A')?.problem?.kind;
  await expect.poll(problem).toBe('not_installed');
  expect(await call('attention.list', {})).toEqual([]);
  const { needs } = await call('task.dispatch', { title: 'Orders page', agent: 'A', wait: true });
  expect(needs).toMatchObject([{ title: 'A could not start', detail: expect.stringContaining('is not installed') }]);
});
