import { expect, test } from 'vitest';
import { boardHub } from '../../../test/board';
import { printItem } from '../../shared/api/attention';

const PERMISSION = { kind: 'permission', title: 'A asks to use Bash' };

test('a wait ends at what stops a task ahead of it, and goes on under its id once that is answered', async () => {
  const t = await boardHub('board: { wip: 1 }\n');
  await t.begin('T1', 'A', { files: ['a.js'] });
  const wait = (id: string, more: object) => t.call('task.dispatch', { id, title: id, wait: true, ...more });
  const behind = [{ agent: 'A' }, { agent: 'B', files: ['a.js'] }, { agent: 'B', dependencies: ['T2'] }];
  const waits = behind.map((more, index) => wait(`job${index}`, more));
  void t.hub.agents.askPermission('A', { kind: 'shell', tool: 'Bash', paths: [], command: 'make' });
  for (const { needs } of await Promise.all(waits)) expect(needs).toMatchObject([PERMISSION]);
  for (const task of ['T1', 'T4']) expect((await t.call('task.why', { task })).why).toContain(PERMISSION.title);

  await t.call('attention.answer', { key: t.hub.attention.list()[0]!.key, action: 'allow' });
  const again = wait('job0', { agent: 'A' });
  await t.finish('T1');
  await t.read('A');
  await t.finish('T2');
  expect(await again).toMatchObject({ id: 'T2', status: 'done' });
});

test('a wait ends at once where the owner cannot start before the project is trusted', async () => {
  const t = await boardHub('  C: { role: docs, engine: command, command: [cat] }\n', { trust: false });
  const { needs } = await t.call('task.dispatch', { title: 'Notes', agent: 'C', wait: true });
  expect(needs).toMatchObject([{ kind: 'trust' }]);
});

test("a wait ends at a dialog in the reviewer's terminal, and says where to answer", async () => {
  const t = await boardHub('review: [{ by: B }]\n');
  const waited = t.call('task.dispatch', { title: 'Essay', agent: 'A', wait: true });
  await t.read('A');
  const dialog = (agent: string) => ({ key: agent, kind: 'dialog', title: 'A dialog', agent, actions: [] });
  await t.hub.store.write(() => ['MAIN', 'B'].map(dialog).forEach(t.hub.attention.raise));
  await t.as('A')('task.done', { task: 'T1', text: 'Written' });
  expect((await waited).needs!.map(printItem)).toEqual([expect.stringContaining('team attach B')]);
});
