import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { MANUAL_TEAM } from '../../../test/repo';
import { MAX_WAITING_MAIL } from '../../shared/limits';

const states = (team: Awaited<ReturnType<typeof testHub>>, sent: { seq: number }) =>
  Object.fromEntries(team.hub.bus.receipts.of(sent).map(({ agent, state }) => [agent, state]));

test('reading is the first acknowledgement, and mail is listed until the second', async () => {
  const team = await testHub();
  const a = team.as('A');
  const sent = await team.as('MAIN')('message.send', { to: ['a', 'B', 'A'], text: '你好' });
  expect(states(team, sent)).toEqual({ A: 'stored', B: 'stored' });
  expect(await a('message.inbox', {})).toMatchObject([
    { ...sent, type: 'say', from: 'MAIN', task: null, text: '你好' },
  ]);
  expect(await a('message.inbox', {})).toHaveLength(1);
  expect(states(team, sent)).toEqual({ A: 'delivered', B: 'stored' });
  await a('message.ack', { messages: [sent.id] });
  expect(await a('message.inbox', {})).toEqual([]);
  const trace = await team.call('event.trace', { message: sent.id });
  expect(trace.map(({ type }) => type)).toEqual(['message.stored', 'message.delivered', 'message.processed']);
});

test('the person reads for a manual agent, and their look at any other inbox changes nothing', async () => {
  const team = await testHub({
    team: `${MANUAL_TEAM}  C: { role: ops, engine: command, command: [cat] }\n`,
    trust: false,
  });
  const sent = await team.call('message.send', { to: ['A', 'C'], text: 'hi' });
  for (const agent of ['A', 'C']) expect(await team.call('message.inbox', { agent })).toHaveLength(1);
  expect(states(team, sent)).toEqual({ A: 'delivered', C: 'stored' });
  await team.call('message.ack', { messages: [sent.id] });
  expect(states(team, sent)).toEqual({ A: 'processed', C: 'stored' });
});

test('an agent can neither read, acknowledge nor send as another', async () => {
  const team = await testHub();
  const { id } = await team.call('message.send', { to: ['A'], text: 'for A' });
  const b = team.as('B');
  const attempts = [
    b('message.inbox', { agent: 'A' }),
    b('message.ack', { messages: [id] }),
    b('message.send', { from: 'MAIN', to: ['A'], text: 'forged' }),
    b('hub.token', { agent: 'A' }),
  ];
  expect(await Promise.all(attempts.map((attempt) => attempt.catch((error) => error.code)))).toEqual(
    Array(4).fill('forbidden'),
  );
});

test('in a star team a member reaches only the coordinator and the person, and a try is recorded', async () => {
  const team = await testHub();
  const a = team.as('A');
  await a('message.send', { to: ['MAIN', 'human'], text: 'up' });
  await expect(a('message.send', { to: ['MAIN', 'B'], text: 'across' })).rejects.toThrow('Write to MAIN or human');
  await expect(a('message.answer', { task: 'T1', to: ['MAIN'], text: 'down' })).rejects.toMatchObject({
    code: 'forbidden',
  });
  expect(await team.as('MAIN')('message.inbox', {})).toMatchObject([{ text: 'up' }]);
  const events = await team.call('event.list', { agent: 'a' });
  expect(events.filter(({ type }) => type === 'violation.recorded')).toHaveLength(2);
});

test('replies find what they answer, process it, and are traced with it', async () => {
  const team = await testHub();
  const [main, a] = [team.as('MAIN'), team.as('A')];
  await main('task.assign', { to: 'A', task: 'T1' });
  const [assignment] = await a('message.inbox', {});
  const question = await a('message.clarify', { task: 'T1', text: 'Which table?' });
  const answer = await main('message.answer', { task: 'T1', text: 'orders' });
  expect(await a('message.inbox', {})).toMatchObject([{ ...answer, type: 'answer', corr: question.id }]);
  expect([states(team, assignment!), states(team, question)]).toEqual([{ A: 'processed' }, { MAIN: 'processed' }]);
  const chain = await team.call('event.trace', { message: assignment!.id });
  expect(chain.filter(({ type }) => type === 'message.stored').map(({ data }) => data.type)).toEqual([
    'assign',
    'clarify',
    'answer',
  ]);
});

test('an id stands for names and tasks in any letter case, and for text in one', async () => {
  const { call } = await testHub();
  await call('task.create', { title: 'First' });
  const input = { id: 'key', to: 'A', task: 'Api', dependencies: ['T1'], title: 'Api' };
  const first = await call('task.assign', input);
  expect(await call('task.assign', { ...input, to: 'a', task: 'API', dependencies: ['t1'] })).toEqual(first);
  await expect(call('task.assign', { ...input, title: 'API' })).rejects.toMatchObject({ code: 'conflict' });
});

test('an id gives the first result again, also after a restart, and a refusal is not remembered', async () => {
  const team = await testHub();
  const input = { id: 'key', to: ['A'], text: 'once' };
  await expect(team.call('message.send', { ...input, to: ['nobody'] })).rejects.toThrow('The agents are MAIN, A, B');
  const [first, twin] = await Promise.all([team.call('message.send', input), team.call('message.send', input)]);
  await team.restart();
  expect([twin, await team.call('message.send', input)]).toEqual([first, first]);
  await expect(team.call('message.send', { ...input, text: 'other' })).rejects.toMatchObject({ code: 'conflict' });
  expect(await team.as('MAIN')('message.send', input)).not.toEqual(first);
  expect(await team.as('A')('message.inbox', {})).toHaveLength(2);
});

test('a wait ends with the acknowledgement, or times out and leaves the message queued', async () => {
  const team = await testHub();
  await expect(
    team.call('message.send', { to: ['B'], text: 'hi', wait: 'delivered', timeout: 0.01 }),
  ).rejects.toMatchObject({ code: 'timeout' });
  expect(team.hub.bus.receipts.counts('B').stored).toBe(1);
  const waiting = team.call('message.send', { to: ['A'], text: 'hi', wait: 'processed' });
  const [mail] = await team.as('A')('message.inbox', {});
  await team.as('A')('message.ack', { messages: [mail!.id] });
  expect(await waiting).toEqual({ id: mail!.id, seq: mail!.seq });
});

test('when its recipient leaves, sender and person are told, and the mail can be redirected', async () => {
  const team = await testHub();
  const sent = await team.as('MAIN')('message.send', { to: ['A'], text: 'build it' });
  await team.call('config.set', { changes: [{ path: ['agents', 'A'] }] });
  await expect.poll(() => states(team, sent)).toEqual({ A: 'failed' });
  expect(await team.as('MAIN')('message.inbox', {})).toMatchObject([
    { from: 'hub', text: expect.stringContaining('no longer on the team') },
  ]);
  const [item] = team.hub.attention.list('mail_failed');
  expect(item!.actions).toEqual(['redirect', 'dismiss']);
  await team.call('attention.answer', { key: item!.key, action: 'redirect', value: 'b' });
  expect(await team.as('B')('message.inbox', {})).toMatchObject([{ from: 'MAIN', text: 'build it' }]);
  expect(team.hub.attention.list('mail_failed')).toEqual([]);
});

test('failed mail is retried under its own id', async () => {
  const team = await testHub();
  const sent = await team.call('message.send', { to: ['A'], text: 'again' });
  await team.hub.store.write(() => team.hub.bus.receipts.markFailed('A', [sent.id], 'no answer'));
  expect(await team.call('message.list', { state: 'failed' })).toMatchObject([
    { id: sent.id, receipts: [{ why: 'no answer' }] },
  ]);
  expect(await team.call('message.retry', { message: sent.id })).toEqual(sent);
  expect(await team.as('A')('message.inbox', {})).toMatchObject([sent]);
});

test('a restart keeps the session and its mail; a new session takes none of it, and the sequence goes on', async () => {
  const team = await testHub();
  const old = await team.call('message.send', { to: ['A'], text: 'old' });
  const before = await team.call('hub.status', {});
  await team.restart();
  expect(await team.call('hub.status', {})).toMatchObject({ session: before.session, epoch: before.epoch + 1 });
  expect(await team.as('A')('message.inbox', {})).toHaveLength(1);
  await team.restart({ newSession: true });
  expect((await team.call('hub.status', {})).session).not.toBe(before.session);
  expect(await team.as('A')('message.inbox', {})).toEqual([]);
  expect((await team.call('message.send', { to: ['A'], text: 'new' })).seq).toBeGreaterThan(old.seq);
});

test('input past a limit, or with an invented field, is refused by name', async () => {
  const team = await testHub();
  const send = (input: object) => team.call('message.send', { to: ['A'], text: 'x', ...input });
  await expect(send({ text: 'x'.repeat(2_000_000) })).rejects.toMatchObject({ code: 'too_large' });
  await expect(send({ text: ' \n' })).rejects.toThrow('text: must not be empty');
  await expect(send({ urgent: true })).rejects.toThrow(/urgent.*It takes: to, task/);
  await expect(send({ text: JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`) })).rejects.toMatchObject({
    code: 'too_large',
  });
  await send({});
  await team.hub.store.write(() => team.hub.store.sql('UPDATE mailboxes SET stored = ?').run(MAX_WAITING_MAIL));
  await expect(send({})).rejects.toThrow('messages waiting');
});

test('all of a long queue fails when its recipient leaves, without burying Needs you', async () => {
  const { hub, call } = await testHub();
  await Promise.all(Array.from({ length: 600 }, () => call('message.send', { to: ['A'], text: 'hi' })));
  await call('agent.remove', { agent: 'A' });
  await expect.poll(() => hub.bus.receipts.inState('A', 'failed', 1000), { timeout: 10_000 }).toHaveLength(600);
  expect(hub.attention.list('mail_failed')).toHaveLength(100);
});
