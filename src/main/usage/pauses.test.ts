import { expect, test, vi } from 'vitest';
import { manualClock } from '../../../test/clock';
import { commandAgent } from '../../../test/command-agent';
import { Refusal } from '../../shared/refusal';

const [MINUTE, HOUR] = [60_000, 3_600_000];

async function setUp(settings = '', more = {}) {
  const clock = manualClock(new Date('2030-05-06T12:00').getTime());
  const world = await commandAgent({ clock, settings, ...more });
  await world.reaches('idle');
  const write = (run: () => unknown) => world.hub.store.write(run);
  return Object.assign(world, {
    clock,
    spend: (costUsd: number) =>
      write(() =>
        world.hub.agents.reportUsage({ agent: 'A', key: `${costUsd}`, input: 1, output: 1, cached: 0, costUsd }),
      ),
    runOut: (until?: number) => write(() => world.hub.store.emit('agent.rate_limited', { agent: 'A', until })),
    task: () => world.hub.tasks.get('T1'),
    async begin(brief = 'Go') {
      await world.call('task.dispatch', { title: 'Page', brief, agent: 'A', files: ['page.js'] });
      await expect.poll(world.submitted).toHaveLength(1);
      await world.as('A')('message.inbox', {});
    },
    gets: (text: string) => expect.poll(() => world.submitted().join()).toContain(text),
  });
}

test("the day's cap on turns holds any wake-up, across a restart, until midnight", async () => {
  const world = await setUp('caps: { day: { turns: 1 } }');
  await world.say('ASK');
  await world.reaches('working');
  expect(world.needs('cap')).toEqual([]);
  world.press('\r');
  await expect.poll(() => world.needs('cap')).toMatchObject([{ actions: ['continue'] }]);
  await world.say('second');
  await world.restart();
  await world.reaches('idle');
  expect(world.view().mail).toEqual({ waiting: 2, wait: 'held', why: "the team reached today's cap of 1 turn" });
  await world.clock.advance(12 * HOUR);
  await world.gets('second');
});

test("a task's minutes end its turn, and Continue allows as many again", async () => {
  const world = await setUp('caps: { task: { minutes: 12 } }');
  await world.begin('ASK');
  await world.reaches('working');
  await world.clock.advance(11 * MINUTE);
  expect(world.task().flags).toEqual({});
  await world.clock.advance(MINUTE);
  await world.reaches('idle');
  expect(world.task()).toMatchObject({ status: 'doing', flags: { paused: 'T1 reached its cap of 12 minutes' } });

  await world.call('attention.answer', { key: 'cap:T1', action: 'continue' });
  expect(world.task().flags).toEqual({});
  const { caps } = await world.call('usage.report', { task: 'T1' });
  expect(caps).toContainEqual({ measure: 'minutes', used: 12, limit: 24 });
});

test('a money budget pauses the task, only the person lifts it, and Fail frees the agent', async () => {
  const world = await setUp('caps: { task: { usd: 5 } }');
  await world.begin();
  await world.spend(3);
  expect(world.needs('cap')).toEqual([]);
  await world.spend(2.5);
  await world.say('later');
  expect(world.view().mail.why).toBe('T1 reached its cap of $5.00');
  await expect(world.as('A')('usage.continue', { agent: 'A' })).rejects.toMatchObject({ code: 'forbidden' });
  await world.call('attention.answer', { key: 'cap:T1', action: 'fail' });
  await world.gets('later');
  expect(world.task().status).toBe('failed');
});

test("a quota pauses every agent on the account until the reset, and leaves the person's own pause", async () => {
  const world = await setUp('', { others: { B: {}, C: { env: { API_KEY: 'another' } } } });
  await world.begin('It failed with HTTP 429: rate limit exceeded');
  expect(world.task().flags).toEqual({});
  await world.runOut(world.clock.now() + 2 * HOUR);
  await world.restart();
  const paused = async () =>
    (await world.call('usage.accounts', {})).flatMap(({ agent, pause }) => (pause ? agent : []));
  expect(await paused()).toEqual(['A', 'B']);
  expect(world.task()).toMatchObject({
    status: 'doing',
    flags: { paused: expect.stringMatching(/quota until Mon,? 14:00/) },
  });
  await world.say('after the reset');
  await world.clock.advance(2 * HOUR);
  await world.gets('after the reset');
  expect([await paused(), world.task().flags]).toEqual([[], {}]);

  await world.call('task.update', { task: 'T1', paused: 'lunch' });
  await world.runOut();
  await world.call('usage.continue', { agent: 'b' });
  expect([await paused(), world.task().flags]).toEqual([[], { paused: 'lunch' }]);
});

test('with a fallback, the task moves on with its diff and its locks, also after a write that was undone', async () => {
  const world = await setUp('', { agent: { fallback: 'main' } });
  await world.begin();
  world.repo.write('page.js', 'half done\n');
  const undone = world.hub.store.write(() => {
    world.hub.store.emit('agent.rate_limited', { agent: 'A' });
    throw new Error('refused later');
  });
  await expect(undone).rejects.toThrow('refused later');
  await world.runOut();
  await expect.poll(() => world.task().owner).toBe('MAIN');
  const [assignment] = await world.as('MAIN')('message.inbox', {});
  expect(assignment!.text).toMatch(/A ran out of quota[\s\S]*\+half done/);
  expect(world.hub.locks.holderOf('page.js')).toMatchObject({ agent: 'MAIN', task: 'T1' });
  expect(world.task()).toMatchObject({ status: 'doing', flags: {} });
});

test('a write that is undone neither begins a pause nor ends one', async () => {
  const world = await setUp('caps: { task: { usd: 5 } }');
  const { store, agents, tasks } = world.hub;
  const pause = async () => (await world.call('usage.accounts', {})).find(({ agent }) => agent === 'A')!.pause;
  const undone = (run: () => unknown) =>
    store.write(() => {
      run();
      throw new Error('refused later');
    });
  await world.begin('ASK');
  await world.reaches('working');
  const spend = () => agents.reportUsage({ agent: 'A', key: 'k', input: 1, output: 1, cached: 0, costUsd: 6 });
  await expect(undone(spend)).rejects.toThrow('refused later');
  expect(await pause()).toBeNull();
  await store.write(spend);
  await world.reaches('idle');

  await world.say('later');
  await expect(undone(() => tasks.fail('T1', 'no'))).rejects.toThrow('refused later');
  expect(await pause()).toMatchObject({ kind: 'cap' });
  expect(world.view().mail.wait).toBe('held');
});

test('a fallback that cannot take the task is asked once for each time that the quota runs out', async () => {
  const world = await setUp('', { agent: { fallback: 'main' } });
  await world.begin();
  const handOver = vi.spyOn(world.hub.tasks, 'handOver').mockImplementation(() => {
    throw new Refusal('conflict', 'it is busy');
  });
  const diffOf = vi.spyOn(world.hub.tasks, 'diffOf');
  await world.runOut();
  await expect.poll(() => handOver.mock.calls).toHaveLength(1);
  await world.spend(1);
  expect(diffOf).toHaveBeenCalledOnce();
  handOver.mockRestore();
  await world.runOut(world.clock.now() + HOUR);
  await expect.poll(() => world.task().owner).toBe('MAIN');
});
