import { expect, test } from 'vitest';
import { chatRoom } from '../../../test/chat';
import { HELD_BY_GUARD } from './loop-guard';

/** Two agents that always answer with a mention. It gives how many of their messages arrived. */
async function rally(room, { turns = 20, by = 'chat', work = async (_agent, _turn) => {} } = {}) {
  const { world } = room;
  let [from, to] = ['scripter', 'verifier'];
  for (let turn = 0; turn < turns; turn++) {
    await work(from, turn);
    if (by === 'chat') await room.say(from, `@${to} your turn`);
    else await world.as(from)('message.send', { to: [to], text: 'your turn' });
    const mail = await world.as(to)('message.inbox', {});
    if (mail.length === 0) return turn;
    if (by === 'say') await world.as(to)('message.ack', { messages: mail.map(({ id }) => id) });
    [from, to] = [to, from];
  }
  return turns;
}

const alerts = ({ world }) => world.hub.attention.list('chat_loop');

test.each(['chat', 'say'])(
  'empty talk by %s pauses within 6 hops with one alert, and Resume sends what was held',
  async (by) => {
    const room = await chatRoom();
    expect(await rally(room, { by })).toBe(5);
    expect(await room.say('verifier', '@scripter hello?')).toMatchObject({ held: HELD_BY_GUARD });
    await room.world.restart();
    expect(alerts(room)).toHaveLength(1);
    expect((await room.lines()).filter((line) => line.startsWith('hub: Paused'))).toHaveLength(1);
    await room.world.call('attention.answer', { key: alerts(room)[0].key, action: 'resume' });
    expect(await room.inbox('scripter')).toEqual([
      expect.stringContaining('your turn'),
      expect.stringContaining('hello?'),
    ]);
    expect(alerts(room)).toEqual([]);
  },
);

test('a paused agent is told that its mail is held, and the person still reaches it', async () => {
  const room = await chatRoom();
  await rally(room);
  const sent = await room.world.as('verifier')('message.send', { to: ['scripter'], text: 'hello?' });
  expect(sent.held).toBe(HELD_BY_GUARD);
  await room.say('human', '@scripter stop that');
  expect(await room.inbox('scripter')).toEqual([expect.stringContaining('stop that')]);
});

test('20 turns that each change a status field go on', async () => {
  const room = await chatRoom();
  const role = { scripter: 'coder', verifier: 'tester' };
  const work = (agent, turn) => room.world.as(agent)('state.set', { path: `${role[agent]}.round`, value: turn });
  expect(await rally(room, { work })).toBe(20);
});

test('20 turns that each change a file go on, but the same diff again does not', async () => {
  const room = await chatRoom();
  const edit = (content) => async (agent, turn) => {
    // A real turn outlasts the hub's own look at the files.
    await room.world.hub.git.scan(agent);
    room.world.repo.write('script.sh', content(turn));
  };
  expect(await rally(room, { work: edit((turn) => `echo ${turn}`) })).toBe(20);
  expect(await rally(room, { work: edit((turn) => `echo flip ${turn % 2}`) })).toBeLessThan(12);
});

test("progress reports and other agents' work are no movement", async () => {
  const room = await chatRoom();
  const { world } = room;
  for (const agent of ['scripter', 'verifier', 'planner'])
    await world.as(agent)('lock.acquire', { task: `T-${agent}`, files: [`${agent}.txt`] });
  const work = async (agent, turn) => {
    await world.as(agent)('task.progress', { task: `T-${agent}`, percent: turn, step: `step ${turn}` });
    await world.as('planner')('state.set', { path: 'lead.round', value: turn });
    world.repo.write('planner.txt', String(turn));
  };
  expect(await rally(room, { work })).toBeLessThanOrEqual(6);
});

test('many agents answering one question are no loop', async () => {
  const agents = Array.from({ length: 10 }, (_, i) => `m${i}`);
  const team = `version: 1\nagents:\n${['lead', ...agents].map((name) => `  ${name}: {role: ${name}, engine: manual}\n`).join('')}`;
  const room = await chatRoom({ team });
  await room.say('lead', '@each status?');
  for (const agent of agents) {
    await room.inbox(agent);
    await room.say(agent, '@lead fine');
  }
  expect(await room.inbox('lead')).toHaveLength(10);
});

test('Dismiss drops the held talk, and the next step of the request begins', async () => {
  const room = await chatRoom();
  await room.say('human', '@scripter write it, then @planner review');
  await room.inbox('scripter');
  await rally(room);
  expect(await room.waiting()).toEqual([]);
  await room.world.call('attention.answer', { key: alerts(room)[0].key, action: 'dismiss' });
  expect(await room.waiting()).toEqual(['planner']);
});
