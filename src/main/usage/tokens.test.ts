import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { MANUAL_TEAM } from '../../../test/repo';

const PRICES = `prices:
  Sonnet: { input: 3, output: 15, cached: 0.3 }
  sonnet-mini: { input: 1, output: 2 }
`;

async function setUp() {
  const clock = manualClock(new Date('2030-05-06T12:00').getTime());
  const world = await testHub({ team: MANUAL_TEAM + PRICES, clock });
  const spend = (key: string, more: object = {}) =>
    world.hub.store.write(() =>
      world.hub.agents.reportUsage({ agent: 'A', key, input: 1000, output: 100, cached: 10_000, ...more }),
    );
  const emit = (type: any, data: object) => world.hub.store.write(() => world.hub.store.emit(type, data));
  const total = async (task?: string) => (await world.call('usage.report', { task })).total;
  return { world, clock, spend, emit, total };
}

test('a figure counts once, also after a restart, and cost is unknown until a token has a price', async () => {
  const { world, clock, spend, total } = await setUp();
  await spend('one');
  await world.restart();
  await spend('one');
  expect(await total()).toMatchObject({ tokens: 11_100, costUsd: null, unpricedTokens: 11_100 });

  await spend('reported', { model: 'other', costUsd: 0.5 });
  await spend('priced', { model: 'claude-sonnet-5', costUsd: 9 });
  await spend('longest', { model: 'sonnet-mini' });
  expect(await total()).toMatchObject({ tokens: 44_400, costUsd: expect.closeTo(0.5 + 0.0075 + 0.0112, 6) });
  expect((await world.call('metrics.rows', {}))[0]).toMatchObject({ tokens: 44_400, unpriced_tokens: 11_100 });

  await clock.advance(12 * 3_600_000);
  expect(await total()).toMatchObject({ tokens: 0, costUsd: null });
});

test("a turn's tokens go to its task, the reply after done and a reviewer's too", async () => {
  const { world, spend, emit, total } = await setUp();
  const turn = (agent: string, ...messages: string[]) => emit('agent.turn_started', { agent, messages });
  await world.call('task.dispatch', { title: 'Page', agent: 'A' });
  await world.as('A')('message.inbox', {});
  await turn('A');
  await spend('work');
  await world.as('A')('task.done', { task: 'T1' });
  await spend('last words');
  await emit('agent.turn_ended', { agent: 'A', messages: [], text: '' });
  await turn('A');
  await spend('its cost, which comes late', { input: 0, output: 0, cached: 0, costUsd: 2, covers: 99_000 });
  await spend('small talk');

  await world.call('task.dispatch', { title: 'API', agent: 'B' });
  await world.as('B')('message.inbox', {});
  const { bus, store } = world.hub;
  const review = await store.write(() =>
    bus.send({ type: 'review', from: 'hub', to: ['B'], task: 'T1', text: 'Look' }),
  );
  await turn('B', review.id);
  await spend('review', { agent: 'B' });

  expect((await world.call('usage.report', { task: 't1' })).agents).toMatchObject([
    { agent: 'A', turns: 1, tokens: 22_200, costUsd: 2, unpricedTokens: 0 },
    { agent: 'B', tokens: 11_100 },
  ]);
  expect([(await total('T2')).tokens, (await total()).tokens]).toEqual([0, 44_400]);
  expect((await world.call('metrics.rows', {}))[0]).toMatchObject({ cost_usd: 2, unpriced_tokens: 22_200 });
});

test.each([
  ['caps: { day: { usd: 0 } }', /caps\.day\.usd/],
  ['prices: { opus: { input: 5 } }', /prices\.opus\.output/],
  ['  C: { role: x, engine: manual, fallback: C }', /must name another agent/],
])('team.yaml with %s is refused', async (line, cause) => {
  await expect(testHub({ team: `${MANUAL_TEAM}${line}\n` })).rejects.toThrow(cause);
});
