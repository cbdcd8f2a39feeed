import { expect, test } from 'vitest';
import { boardHub, refusal } from '../../../test/board';
import { STATUSES } from '../../shared/task';

test('20 simultaneous claims give one owner', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `W${index}`);
  const t = await boardHub(names.map((name) => `  ${name}: { role: worker, engine: manual }\n`).join(''));
  await t.call('task.create', { title: 'Wanted', files: ['a.ts'] });
  const claims = await Promise.allSettled(names.map((name) => t.as(name)('task.claim', { task: 'T1' })));
  const winners = names.filter((_, index) => claims[index]?.status === 'fulfilled');
  expect(winners).toEqual([t.task('T1').owner]);
  expect(claims.filter((claim) => claim.status === 'rejected' && claim.reason.code === 'conflict')).toHaveLength(19);

  for (const title of ['a', 'b', 'c']) await t.call('task.create', { title });
  const next = await Promise.allSettled(names.map((name) => t.as(name)('task.claim', {})));
  expect(next.flatMap((claim) => (claim.status === 'fulfilled' ? claim.value.id : []))).toEqual(['T2', 'T3', 'T4']);
});

test('a replaced owner is told to stop, loses the locks, and its late result is refused', async () => {
  const t = await boardHub();
  await t.begin('T1', 'A', { files: ['a.ts'] });
  expect(await t.call('task.update', { task: 'T1', owner: 'B' })).toMatchObject({ owner: 'B', status: 'todo' });
  expect(await t.read('A')).toMatchObject([{ type: 'notice', text: expect.stringContaining('Stop work') }]);
  expect(t.hub.locks.holderOf('a.ts')?.agent).toBe('B');
  await t.read('B');
  const a = t.as('A');
  const late = [
    a('task.done', { task: 'T1' }),
    a('task.fail', { task: 'T1', reason: 'late' }),
    a('task.progress', { task: 'T1', percent: 90 }),
    a('task.update', { task: 'T1', status: 'done' }),
  ];
  await Promise.all(late.map((call) => expect(call).rejects.toMatchObject(refusal('forbidden', 'belongs to B'))));
  expect(t.task('T1')).toMatchObject({ status: 'doing', owner: 'B', percent: 0 });
});

test('the person may go from any status to any other, and their Done is unchecked', async () => {
  const t = await boardHub();
  for (const owner of ['A', undefined]) {
    const { id: task } = await t.call('task.create', { title: 'Anywhere', owner });
    for (const status of STATUSES.flatMap((from) => STATUSES.flatMap((to) => [from, to]))) {
      expect(await t.call('task.update', { task, status })).toMatchObject({ status, unchecked: status === 'done' });
    }
  }
  expect((await t.call('task.board', {})).counts).toEqual({
    todo: 0,
    doing: 0,
    review: 0,
    done: 0,
    failed: 0,
    cancelled: 2,
  });
});

test("an agent's Done goes through the checks, and it cannot rewrite its terms or lift a pause", async () => {
  const t = await boardHub();
  const a = t.as('A');
  await t.begin('T1', 'A', { successCriteria: 'All tests pass' });
  await t.call('task.update', { task: 'T1', paused: 'Over budget' });
  const overreach = [
    a('task.update', { task: 'T1', successCriteria: '' }),
    a('task.update', { task: 'T1', dependencies: [] }),
    a('task.update', { task: 'T1', paused: '' }),
    a('task.update', { task: 'T1', status: 'cancelled' }),
    a('task.update', { task: 'T1', owner: 'B' }),
    a('task.assign', { to: 'B', title: 'Do it for me' }),
    a('task.approve', { task: 'T1' }),
    t.as('MAIN')('task.dispatch', { title: 'Shell', command: 'true' }),
  ];
  await Promise.all(overreach.map((call) => expect(call).rejects.toMatchObject({ code: 'forbidden' })));
  await t.call('task.update', { task: 'T1', paused: '' });
  expect(await a('task.update', { task: 'T1', status: 'done' })).toMatchObject({ status: 'review', unchecked: false });
  await expect(a('task.done', { task: 'T1' })).rejects.toMatchObject({ code: 'conflict' });
});

test('a task that is called off before it is read never reaches its agent', async () => {
  const t = await boardHub();
  await t.call('task.assign', { task: 'T1', to: 'A', files: ['a.ts'] });
  await t.call('task.update', { task: 'T1', status: 'cancelled' });
  expect(await t.read('A')).toEqual([]);
  expect(t.hub.locks.holderOf('a.ts')).toBeUndefined();
  expect(await t.call('message.list', { task: 'T1' })).toMatchObject([{ receipts: [{ withdrawn: true }] }]);
});

test('a new session cancels what was under way, and keeps the backlog', async () => {
  const t = await boardHub();
  await t.begin('old', 'A');
  await t.call('task.create', { title: 'Backlog' });
  await t.restart({ newSession: true });
  expect([t.task('old').status, t.task('T1').status]).toEqual(['cancelled', 'todo']);
});
