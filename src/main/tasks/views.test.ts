import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { boardHub } from '../../../test/board';
import { until } from '../../../test/team';

test('the board holds a page of what has ended, and its filters reach all of it', async () => {
  const t = await boardHub();
  await t.hub.store.write(() => {
    for (let n = 1; n <= 70; n++) {
      const { id } = t.hub.tasks.create({ title: n === 70 ? '导出 100% CSV' : `Old ${n}`, owner: n % 10 ? 'A' : 'B' });
      t.hub.tasks.move(id, 'done');
    }
  });
  await t.call('task.create', { title: 'Export csv', priority: 'high' });
  const found = async (filter: object) => {
    const { todo, done, counts } = await t.call('task.board', filter);
    return [todo.length, done.length, counts.done];
  };
  expect(await found({})).toEqual([1, 30, 70]);
  expect(await found({ pages: 2 })).toEqual([1, 60, 70]);
  expect(await found({ search: 'csv' })).toEqual([1, 1, 1]);
  expect(await found({ search: '导出' })).toEqual([0, 1, 1]);
  expect(await found({ search: '%' })).toEqual([0, 1, 1]);
  expect(await found({ owner: 'a' })).toEqual([0, 30, 63]);
  expect(await found({ priority: 'high' })).toEqual([1, 0, 0]);
});

test('no step of a task reads the whole table of tasks', async () => {
  const t = await boardHub('checks: { test: { run: "true" } }\n');
  const { store } = t.hub;
  const sql = vi.spyOn(store, 'sql');
  await t.begin('T1', 'A', { deadline: '1h', files: ['a.ts'] });
  await t.as('A')('task.notify', { task: 'T1', interface: 'x', changeType: 'add' });
  await Promise.all([t.call('task.list', { owner: 'A' }), t.call('task.board', { search: 'x' })]);
  await t.finish('T1');
  const queries = new Set(sql.mock.calls.flatMap(([text]) => (/^SELECT.*FROM tasks\b/.test(text) ? text : [])));
  expect(queries.size).toBeGreaterThan(5);
  for (const query of queries) {
    const plan = store.sql<{ detail: string }>(`EXPLAIN QUERY PLAN ${query.replace(/\?|@\w+/g, "'1'")}`).all();
    expect(plan.map(({ detail }) => detail).join(), query).not.toContain('SCAN');
  }
});

test("the mirrors keep people's text as text, and an edit of them changes no task", async () => {
  const t = await boardHub();
  const title = '**x** [a](b) <img src=c> &amp;\n## Done\n\u001b[31m"导出"';
  const mirror = (name: string) =>
    existsSync(join(t.repo.root, '.team/shared', name)) ? t.repo.read(`.team/shared/${name}`) : '';
  const shows = (text: string) =>
    until(async () => {
      await t.clock.advance(1000);
      return mirror('queue.md').includes(text) && mirror('board.json').includes(text);
    });
  await t.call('task.create', { title });
  await shows('T1');
  expect(JSON.parse(mirror('board.json')).todo[0].title).toBe(title);
  expect(mirror('queue.md')).toContain('**T1** \\*\\*x\\*\\* \\[a\\](b) \\<img src=c\\> \\&amp; ## Done');
  expect(mirror('queue.md')).not.toContain('\u001b');

  t.repo.write('.team/shared/board.json', '{"todo": []');
  await t.call('task.create', { title: 'Second' });
  await shows('Second');
  expect(JSON.parse(mirror('board.json')).todo).toHaveLength(2);
});
