import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { compiledOnce } from './compiled-once';

const db = new Database(':memory:');

test('values and quoted text come through unchanged', () => {
  const select = db.prepare(compiledOnce(`SELECT ?, @name, 'it''s ? or @name', 2 -?`)).raw();
  for (const value of ['007', '订单', 1.5, null, Buffer.from('x')])
    expect(select.get(value, 1, { name: value })).toEqual([value, value, "it's ? or @name", 1]);
});

test('a lookup still uses its index, a partial one too', () => {
  db.exec('CREATE TABLE mail (task TEXT); CREATE INDEX by_task ON mail (task) WHERE task IS NOT NULL');
  const plan = db.prepare(compiledOnce('EXPLAIN QUERY PLAN SELECT * FROM mail WHERE task = ? ORDER BY rowid LIMIT ?'));
  expect(plan.all('T1', 1)).toMatchObject([{ detail: expect.stringContaining('INDEX by_task (task=?)') }]);
});
