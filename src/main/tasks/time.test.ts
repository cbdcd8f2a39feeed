import { expect, test } from 'vitest';
import { boardHub, MINUTE, refusal } from '../../../test/board';
import { parseDeadline } from './deadline';

const DAY = 1440 * MINUTE;

test('a task past its deadline is flagged, and the coordinator is asked once what to do', async () => {
  const t = await boardHub();
  await t.begin('T1', 'A', { deadline: '10m' });
  await t.clock.advance(9 * MINUTE);
  expect(await t.call('task.checkOverdue', {})).toEqual([]);
  await t.clock.advance(2 * MINUTE);
  await t.restart();
  expect(await t.call('task.checkOverdue', { mark: true })).toMatchObject([{ id: 'T1', status: 'doing' }]);
  expect((await t.call('task.why', { task: 'T1' })).why).toContain('overdue: its deadline was 2030-03-04T00:10');
  expect(await t.read('MAIN')).toMatchObject([{ text: expect.stringMatching(/Retry it.*reassign it.*fail it/) }]);
  expect((await t.call('task.update', { task: 'T1', deadline: '1d' })).flags.overdue).toBeUndefined();
});

test('silence stalls a task; progress, tool calls and being blocked do not', async () => {
  const t = await boardHub('  C: { role: database, engine: manual }\n');
  for (const agent of ['A', 'B', 'C', 'MAIN']) await t.begin(`of-${agent}`, agent);
  await t.as('C')('task.update', { task: 'of-C', blocked: 'No password' });
  await t.clock.advance(20 * MINUTE);
  await t.as('A')('task.progress', { task: 'of-A', percent: 10 });
  t.hub.tasks.noteActivity('B');
  await t.clock.advance(20 * MINUTE);
  const stalled = () => t.hub.tasks.list().flatMap(({ id, flags }) => (flags.stalled ? id : []));
  expect(stalled()).toEqual(['of-MAIN']);
  await t.call('attention.answer', { key: 'late:of-MAIN', action: 'fail' });
  expect(t.task('of-MAIN').status).toBe('failed');

  await t.clock.advance(20 * MINUTE);
  expect(stalled()).toEqual(['of-A', 'of-B']);
  await t.as('MAIN')('task.dispatch', { task: 'of-A' });
  await t.as('B')('task.progress', { task: 'of-B', step: 'back' });
  expect(stalled()).toEqual([]);
  expect(await t.mail('A', 'assign')).toHaveLength(1);
});

test('a schedule runs in its time zone, and once for all the times missed while closed', async () => {
  const t = await boardHub(
    'schedules:\n  standup: { cron: "0 9 * * *", timezone: Asia/Shanghai, title: Stand-up, to: backend }\n',
  );
  const made = async () => (await t.mail('B', 'assign')).length;
  await t.clock.advance(59 * MINUTE);
  expect(await made()).toBe(0);
  await t.clock.advance(MINUTE);
  expect(await made()).toBe(1);

  const later = { ...t.clock, now: () => t.clock.now() + 3 * DAY + MINUTE };
  await t.restart({ clock: later });
  await t.restart({ clock: later });
  expect(await made()).toBe(2);
  expect(await t.call('task.schedules', {})).toMatchObject([{ name: 'standup', next: '2030-03-08T01:00:00.000Z' }]);
  const changes = [{ path: ['schedules', 'standup', 'timezone'], value: 'Mars/Base' }];
  await expect(t.call('config.set', { changes })).rejects.toMatchObject(
    refusal('invalid', 'timezone: must be a time zone'),
  );
});

test('a deadline is a span, a date or a time, and anything else is refused', () => {
  expect(parseDeadline('1.5h', 0)).toBe('1970-01-01T01:30:00.000Z');
  expect(parseDeadline('2030-03-01 17:00+08:00', 0)).toBe('2030-03-01T09:00:00.000Z');
  expect(parseDeadline('2030-03-01', 0)).toBe(new Date(2030, 2, 1, 23, 59, 59).toISOString());
  for (const text of ['2030-02-30', '2030-13-01', '01/02/2030', 'soon', '5']) {
    expect(() => parseDeadline(text, 0)).toThrow('is no deadline');
  }
});
