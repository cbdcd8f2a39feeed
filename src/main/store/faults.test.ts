import { existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardHub, MINUTE } from '../../../test/board';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { landingHub } from '../../../test/landing';
import { findProject } from '../core/project';

const POLL = { timeout: 20_000, interval: 10 };
const SPEC = '{"openapi":"3.0.0","paths":{}}';

test("on a full disk a caller is refused, and the hub's own write waits for room", async () => {
  const clock = manualClock();
  const { hub, call } = await testHub({ clock });
  const text = 'x'.repeat(500_000);
  hub.store.sql('PRAGMA max_page_count = 1').get();
  const own = hub.store.write(() => hub.store.meta.set('result', text));
  await expect(call('message.send', { to: ['A'], text })).rejects.toMatchObject({ code: 'storage' });
  await clock.advance(3000);
  expect(hub.store.meta.get('result')).toBeUndefined();
  hub.store.sql('PRAGMA max_page_count = 1000000').get();
  await clock.advance(1000);
  await own;
  expect(hub.store.meta.get('result')).toBe(text);

  hub.store.sql('PRAGMA max_page_count = 1').get();
  const last = hub.store.write(() => hub.store.meta.set('more', text));
  hub.life.onStop(() => expect(last).rejects.toMatchObject({ code: 'storage' }));
  await clock.advance(0);
  await hub.life.stop();
});

test('Needs you shows a full disk, though it cannot be written, until a write goes through', async () => {
  const { hub, call } = await testHub();
  const told: string[] = [];
  hub.server.openView((frame) => frame.kind === 'events' && told.push(...frame.types));
  hub.store.sql('PRAGMA max_page_count = 1').get();
  await expect(call('message.send', { to: ['A'], text: 'x'.repeat(500_000) })).rejects.toThrow('Nothing was saved');
  await hub.store.write(() => {});
  expect(await call('attention.list', {})).toMatchObject([{ kind: 'disk', title: 'The disk is full' }]);
  expect(told).toEqual([expect.stringMatching(/^attention\./)]);
  hub.store.sql('PRAGMA max_page_count = 1000000').get();
  await call('attention.answer', { key: 'disk', action: 'retry' });
  expect(await call('attention.list', {})).toEqual([]);
});

test('a hub whose project is moved stops, and the next one has the run and the work of each worktree', async () => {
  const t = await landingHub('isolation: worktree\nchecks: { test: { run: "true" } }\n');
  const [moved, go] = [join(t.repo.scratch, '新的 地方'), join(t.repo.scratch, 'go')];
  await t.begin('K1', 'A', ['a.txt']);
  await t.edit('A', 'a.txt', 'new\n');
  const command = `echo began; until [ -e '${go}' ]; do sleep 0.02; done; echo ended`;
  const { id } = await t.call('task.dispatch', { title: 'Job', agent: 'B', runtime: 'process', command });
  await expect.poll(async () => (await t.call('runs.logs', { task: id })).text, POLL).toContain('began');
  await expect.poll(() => t.hub.tasks.get(id).status, POLL).toBe('doing');

  renameSync(t.repo.root, moved);
  await expect(t.as('A')('task.done', { task: 'K1' })).rejects.toMatchObject({ code: 'no_hub' });
  await t.hub.life.ended;
  expect(existsSync(t.repo.root)).toBe(false);
  await t.restart({ project: findProject(moved) });
  expect((await t.report('K1')).status).toBe('done');
  expect(readFileSync(join(moved, 'a.txt'), 'utf8')).toBe('new\n');
  writeFileSync(go, '');
  await expect.poll(() => t.hub.tasks.get(id), POLL).toMatchObject({ status: 'done', conclusion: 'began\nended' });
});

test('a published file comes back after git clean, and no link in .team/shared is followed', async () => {
  const { hub, repo, call } = await testHub();
  const [spec, queue] = ['api_specs.json', 'queue.md'].map((name) => join(hub.project.sharedDir, name));
  await call('shared.put', { name: 'api_specs.json', text: SPEC });
  repo.git('clean', '-fdx');
  await expect.poll(() => existsSync(spec) && readFileSync(spec, 'utf8'), POLL).toBe(SPEC);

  const outside = join(repo.scratch, 'outside');
  writeFileSync(outside, 'mine');
  for (const path of [spec, queue]) {
    rmSync(path, { force: true });
    symlinkSync(outside, path);
  }
  await expect(call('shared.get', { name: 'api_specs.json' })).rejects.toMatchObject({ code: 'forbidden' });
  await expect.poll(() => readFileSync(queue, 'utf8'), POLL).toContain('# Queue');
  expect(readFileSync(outside, 'utf8')).toBe('mine');
});

test('after a sleep a deadline has passed, but nobody has been silent', async () => {
  const t = await boardHub();
  let slept = 0;
  await t.restart({ clock: { ...t.clock, now: () => t.clock.now() + slept } });
  await t.begin('T1', 'A', { deadline: '2h' });
  slept = 480 * MINUTE;
  await t.clock.advance(30 * MINUTE);
  expect(Object.keys(t.task('T1').flags)).toEqual(['overdue']);
});

test('a schedule outlives a clock that was a year ahead', async () => {
  const t = await boardHub('schedules:\n  hourly: { cron: "0 * * * *", title: Look, to: backend }\n');
  await t.restart({ clock: { ...manualClock(t.clock.now() + 365 * 1440 * MINUTE) } });
  await expect.poll(() => t.hub.tasks.list()).toHaveLength(1);
  await t.restart();
  await t.clock.advance(61 * MINUTE);
  expect(t.hub.tasks.list()).toHaveLength(2);
});
