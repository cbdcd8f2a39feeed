import { expect, test } from 'vitest';
import { chatRoom } from '../../../test/chat';
import { manualClock } from '../../../test/clock';
import { connectMcp } from '../../../test/mcp';
import { MANUAL_TEAM, TRIO } from '../../../test/repo';
import { CARRY_ON, sendCarryOn } from '../agents/delivery/carry-on';

test('a mention wakes that agent alone, with what it has not seen, and none goes to the coordinator', async () => {
  const { say, inbox } = await chatRoom();
  await say('human', 'we use tabs');
  await say('human', '请@coder看一下');
  await say('human', '@scripter and this');
  expect(await inbox('planner')).toEqual(['we use tabs']);
  expect(await inbox('verifier')).toEqual([]);
  expect(await inbox('scripter')).toEqual([
    '请@coder看一下\n\nAlso said in the chat, and new to you:\nhuman: we use tabs',
    '@scripter and this',
  ]);
});

test('a step whose agent has left the team is passed over', async () => {
  const { world, say, inbox } = await chatRoom();
  await say('human', '@scripter write it, then @verifier test it, then @planner review');
  await world.call('agent.remove', { agent: 'verifier' });
  await inbox('scripter');
  await say('scripter', 'written');
  expect(await inbox('planner')).toHaveLength(1);
});

test('an unknown name is refused with the names there are, and nothing is stored', async () => {
  const { say, lines } = await chatRoom();
  await expect(say('human', '@bob hi')).rejects.toThrow(/@bob.*@planner, @scripter, @verifier/);
  expect(await lines()).toEqual([]);
});

test('a placeholder appears at the start and is replaced in place, one for each message', async () => {
  const { world, say, inbox, lines } = await chatRoom();
  await say('human', '@scripter one');
  await say('human', '@scripter two');
  expect(await lines()).toHaveLength(2);
  await inbox('scripter');
  const [, , placeholder] = await world.call('chat.history', {});
  await say('human', 'meanwhile');
  expect(await say('scripter', 'first')).toMatchObject({ id: placeholder.id, seq: 3 });
  expect((await lines()).slice(2)).toEqual(['scripter: first', 'scripter: …', 'human: meanwhile']);
  expect(await inbox('scripter')).toEqual(['@scripter two']);
});

test('an answer after a bare acknowledgement, or made with say, takes the place too', async () => {
  const { world, say, lines } = await chatRoom();
  const { id } = await say('human', '@scripter one');
  await world.as('scripter')('message.ack', { messages: [id] });
  expect(await lines()).toContain('scripter: scripter read this and wrote no answer.');
  await say('scripter', 'late');
  const second = await say('human', '@scripter two');
  await world.as('scripter')('message.send', { to: ['human'], text: 'by say', corr: second.id });
  expect(await lines()).toEqual(['human: @scripter one', 'scripter: late', 'human: @scripter two', 'scripter: by say']);
  expect(world.hub.attention.list()).toEqual([]);
});

test('no placeholder outlasts a silence or a restart, and a failed answer can be asked for again', async () => {
  const clock = manualClock();
  const { world, say, inbox, lines } = await chatRoom({ clock });
  await say('human', '@scripter one');
  await inbox('scripter');
  await clock.advance(15 * 60_000);
  await say('human', '@verifier two');
  await inbox('verifier');
  await world.restart();
  expect((await lines()).filter((line) => !line.startsWith('human'))).toEqual([
    'scripter: scripter has not answered after 15 minutes.',
    'verifier: The hub restarted before verifier answered.',
  ]);
  await world.call('chat.retry', { post: 2 });
  await expect(world.call('chat.retry', { post: 2 })).rejects.toMatchObject({ code: 'conflict' });
  expect(await inbox('scripter')).toEqual([expect.stringContaining('@scripter one')]);
});

test("the hub's notice takes a broken-off answer up again, and the same words from another do not", async () => {
  const { world, say, inbox, lines } = await chatRoom();
  await say('human', '@scripter one');
  await inbox('scripter');
  await world.restart();
  const { store, bus } = world.hub;
  const takeTurn = () => {
    const messages = bus.receipts.inState('scripter', 'stored', -1).map(({ id }) => id);
    return store.write(() => store.emit('agent.turn_started', { agent: 'scripter', messages }));
  };
  await world.call('message.send', { to: ['scripter'], text: CARRY_ON });
  await takeTurn();
  expect((await lines()).at(-1)).toContain('The hub restarted');
  await store.write(() => sendCarryOn(bus, 'scripter'));
  await takeTurn();
  expect((await lines()).at(-1)).toBe('scripter: …');
});

test('@all goes to the first to read it and passes on when that one fails, and @each asks everyone', async () => {
  const clock = manualClock();
  const { say, inbox } = await chatRoom({ clock });
  await say('human', '@所有人 who is free?');
  expect(await inbox('verifier')).toHaveLength(1);
  expect([await inbox('planner'), await inbox('scripter')]).toEqual([[], []]);
  await clock.advance(15 * 60_000);
  expect([await inbox('verifier'), await inbox('scripter'), await inbox('planner')].map((mail) => mail.length)).toEqual(
    [0, 1, 0],
  );
  await say('scripter', 'me');
  await say('human', '@each status?');
  for (const agent of ['planner', 'scripter', 'verifier']) expect(await inbox(agent)).toHaveLength(1);
});

test.each([
  ['@scripter write it, then have @verifier test it and @planner review', 'written'],
  ['@scripter write it, then have @verifier test it and @planner review', '@verifier test it, then @planner review'],
  ['@scripter写脚本，然后让@verifier测试，@planner评审', '写好了'],
])('%s runs in order when the first says "%s"', async (request, handOver) => {
  const { say, waiting, inbox } = await chatRoom();
  await say('human', request);
  expect(await waiting()).toEqual(['scripter']);
  await inbox('scripter');
  await say('scripter', handOver);
  expect(await waiting()).toEqual(['verifier']);
  expect(await inbox('verifier')).toEqual([expect.stringContaining(`scripter: ${handOver}`)]);
  await say('verifier', '@scripter it fails');
  expect(await waiting()).toEqual(['scripter']);
  await inbox('scripter');
  await say('scripter', 'mended');
  expect(await waiting()).toEqual(['planner']);
});

test('an agent wakes nobody without a mention, and never itself', async () => {
  const { say, waiting } = await chatRoom();
  await say('scripter', 'thinking aloud, @scripter @coder @human');
  expect(await waiting()).toEqual([]);
});

test("in a star team a member's message reaches only the coordinator and the person", async () => {
  const { world, say, inbox, lines } = await chatRoom({ team: MANUAL_TEAM });
  await expect(say('A', '@B psst')).rejects.toMatchObject({ code: 'forbidden' });
  await say('A', '@each secret');
  await say('human', '@B hello');
  expect(await inbox('MAIN')).toEqual(['@each secret']);
  expect(await inbox('B')).toEqual(['@B hello']);
  expect(JSON.stringify(await world.as('B')('chat.history', { search: 'secret' }))).toBe('[]');
  expect(await lines()).toContain('A: @each secret');
});

test('a reader that follows the cursor gets each message once, also one that replaces an old placeholder', async () => {
  const { world, say, inbox } = await chatRoom({ team: TRIO });
  const read: string[] = [];
  let cursor = 0;
  const catchUp = async () => {
    const posts = await world.call('chat.history', { cursor });
    read.push(...posts.map(({ text }) => text));
    cursor = posts.at(-1)?.cursor ?? cursor;
  };
  await say('human', '@scripter go');
  await inbox('scripter');
  await say('verifier', 'aside');
  await catchUp();
  await say('scripter', 'done');
  await world.restart();
  await catchUp();
  await catchUp();
  expect(read).toEqual(['@scripter go', 'aside', 'done']);
});

test('finds any part of a text, counts the unread, and makes one task of a message', async () => {
  const { world, say } = await chatRoom();
  await say('human', '@scripter 导出订单 as "CSV" 100%');
  await say('verifier', 'nothing');
  for (const search of ['订单', '导出订', '"csv" 100%', '%']) {
    expect((await world.call('chat.history', { search })).map(({ seq }) => seq)).toEqual([1]);
  }
  const summary = await world.call('chat.summary', {});
  expect(summary).toMatchObject({ last: 2, unread: 1, firstUnread: 2 });
  await world.call('chat.mark_read', { cursor: summary.cursor });
  expect(await world.call('chat.summary', {})).toMatchObject({ unread: 0, firstUnread: null });
  const { task } = await world.call('chat.make_task', { post: 1 });
  expect(await world.call('chat.make_task', { post: 1 })).toEqual({ task });
  expect(world.hub.tasks.get(task)).toMatchObject({ title: '导出订单 as "CSV" 100%', owner: 'scripter' });
});

test('a manual agent reads and answers over MCP', async () => {
  const { world, say, lines } = await chatRoom();
  const { client, use } = await connectMcp(world.repo, world.hub.identity.agentToken('scripter'));
  await say('human', '@scripter one');
  expect((await use('inbox')).text).toContain('@scripter one');
  await use('team', { args: ['chat', 'Done.'] });
  await client.close();
  expect(await lines()).toEqual(['human: @scripter one', 'scripter: Done.']);
});
