import { expect, test } from 'vitest';
import { boardHub, refusal } from '../../../test/board';

const THIRD = '  C: { role: database, engine: manual }\n';
const change = { task: 'API', interface: 'POST /api/login', changeType: 'modify' } as const;

test('a change reaches those who use it or depend on the sender, who cannot finish until they acknowledge', async () => {
  const t = await boardHub(THIRD);
  await t.begin('API', 'B');
  await t.begin('UI', 'A', { uses: ['post  /api/login'] });
  await t.begin('DB', 'C');
  await t.call('task.create', { title: 'Docs', dependencies: ['API'] });
  const { id, to, tasks } = await t.as('B')('task.notify', { ...change, text: 'It takes a code' });
  expect({ to, tasks }).toEqual({ to: ['A'], tasks: ['UI', 'T1'] });

  await t.restart();
  expect(await t.mail('A', 'notify')).toMatchObject([{ id, text: expect.stringContaining('It takes a code') }]);
  expect((await t.call('task.board', {})).doing[1]?.waiting).toBe('A must acknowledge the change of POST /api/login');
  await expect(t.as('A')('task.done', { task: 'UI' })).rejects.toMatchObject(refusal('blocked', `team ack ${id}`));
  await t.as('A')('message.ack', { messages: [id] });
  await t.finish('UI');

  await t.finish('API');
  await t.call('task.dispatch', { task: 'T1', agent: 'C' });
  expect((await t.read('C')).at(-1)?.text).toContain('Interface change by API (modify): POST /api/login');
  await t.finish('T1');
});

test('with nobody declared it reaches everyone at work, and a new owner must hear it too', async () => {
  const t = await boardHub(THIRD);
  await t.begin('API', 'B');
  await t.begin('UI', 'A');
  await t.call('task.create', { title: 'Not started', owner: 'C' });
  const { id, tasks } = await t.as('B')('task.notify', change);
  expect(tasks).toEqual(['UI']);
  await t.call('task.update', { task: 'UI', owner: 'C' });
  await t.as('A')('message.ack', { messages: [id] });
  expect(t.task('UI').changes).toHaveLength(1);
  expect((await t.read('C'))[0]?.text).toContain('POST /api/login');
  expect(t.task('UI').changes).toEqual([]);
});

test('a task in Review goes back to its owner', async () => {
  const t = await boardHub();
  await t.begin('API', 'B');
  await t.begin('UI', 'A', { uses: [change.interface] });
  await t.call('task.update', { task: 'UI', status: 'review' });
  await t.as('B')('task.notify', change);
  expect(t.task('UI')).toMatchObject({ status: 'doing', changes: [{ source: 'API' }] });
});
