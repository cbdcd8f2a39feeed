import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { appRoot } from '../../../test/repo';
import { databaseIn } from './backups';
import { MIGRATIONS } from './migrations';

const FORMAT_1 = readFileSync(join(appRoot, 'test/fixtures/format-1.sql'), 'utf8');

test('the step that makes format 1 is as it was when the fixture was stored', () => {
  const schemaAfter = (script: string) =>
    new Database(':memory:').exec(script).prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();
  expect(schemaAfter(MIGRATIONS[0]!)).toEqual(schemaAfter(FORMAT_1));
});

test('a database of format 1 opens whole, and work goes on in it', async () => {
  const team = await testHub();
  const path = databaseIn(team.hub.project.dataDir);
  await team.hub.life.stop();
  rmSync(path);
  const stored = new Database(path).exec(FORMAT_1);
  const events = stored.prepare('SELECT seq, at, type FROM events ORDER BY seq').all() as any[];
  stored.close();
  await team.restart({ clock: manualClock(events.at(-1).at) });
  const { call } = team;

  expect((await call('event.list', { limit: 5000 })).toReversed().slice(0, events.length)).toMatchObject(events);
  expect(await call('task.show', { task: 'T1' })).toMatchObject({ title: '改订单导出', status: 'done', owner: 'A' });
  expect(await call('task.show', { task: 'T3' })).toMatchObject({ status: 'todo', dependencies: ['T2'] });
  expect(await call('landing.proof', { task: 'T1' })).toMatchObject({
    checks: [{ passed: true }],
    reviews: [{ score: 9 }],
  });
  expect(await call('runs.list', { task: 'T4' })).toMatchObject([{ command: 'echo 12' }]);
  expect(await call('lock.list', {})).toMatchObject([
    { pattern: 'b.txt', task: 'T2', waiters: [{ agent: 'A' }] },
    { pattern: 'docs/**', task: 'T2' },
  ]);
  expect(await call('state.history', { path: 'backend.api' })).toMatchObject([{ value: 'ready' }, { value: 'draft' }]);
  expect(await call('violation.list', {})).toMatchObject([{ agent: 'A' }]);
  expect(await call('chat.history', {})).toMatchObject([{ text: '@B 进展如何？' }, { text: 'Nearly there.' }]);
  expect(await call('attention.list', {})).toMatchObject([{ agent: 'B', task: 'T2' }]);
  expect(await call('metrics.rows', { date: '2027-01-04' })).toMatchObject([
    { tasks_done: 2, lock_conflicts: 1, reviews: 1 },
  ]);
  const waiting = (await call('message.inbox', { agent: 'MAIN' })).find(({ text }) => text === 'Plan the release')!;
  expect(waiting).toMatchObject(await call('message.send', { to: ['MAIN'], text: waiting.text, id: 'key' }));
  expect(await call('task.create', { title: 'Next' })).toMatchObject({ id: 'T6' });
});
