import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contractHub, contractOf } from '../../../test/contract';

const FILE = '.team/shared/status.json';
const CONTRACT = contractOf('fields:\n  test.count: { type: integer, initial: 0 }\n  test.note: { type: string }');

async function withCopy() {
  const t = await contractHub(CONTRACT);
  await t.set('test', 'test.count', 1);
  const copy = t.file();
  const save = (fields: object, dress = (text: string) => text) =>
    t.repo.write(FILE, dress(JSON.stringify({ ...copy, test: { ...copy.test, ...fields } }, null, 2)));
  return Object.assign(t, { save });
}

test("an edit of an old copy is the person's, and keeps what agents wrote since", async () => {
  const t = await withCopy();
  await t.set('test', 'test.count', 2);
  t.save({ note: '你好' }, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
  await expect.poll(() => t.get('test')).toEqual({ count: 2, note: '你好' });
  await expect.poll(t.file).toMatchObject({ last_modified_by: 'human', test: { count: 2 } });

  t.save({ note: '你好', count: 7 });
  await expect.poll(() => t.needs('status_edit')).toMatchObject([{ title: expect.stringContaining('clashes') }]);
  expect(await t.get('test.count')).toBe(2);
});

test('an edit made while an agent works is held until the person accepts it', async () => {
  const t = await withCopy();
  t.hub.status.setAgentsWorking(() => true);
  t.save({ count: 5 });
  await expect.poll(() => t.needs('status_edit')).toMatchObject([{ detail: 'test.count → 5' }]);
  await expect.poll(() => t.file().test.count).toBe(1);
  await t.call('attention.answer', { key: t.needs('status_edit')[0]!.key, action: 'accept' });
  expect(await t.get('test.count')).toBe(5);
});

test('an invalid edit is undone with its text kept, and a deleted file comes back', async () => {
  const t = await withCopy();
  t.save({ count: 'many' });
  await expect.poll(() => t.needs('status_edit')).toHaveLength(1);
  const [, kept] = /kept in (.*)\.$/.exec(t.needs('status_edit')[0]!.detail!)!;
  expect(readFileSync(kept!, 'utf8')).toContain('"many"');
  await expect.poll(() => t.file().test.count).toBe(1);

  t.repo.write(FILE, '{"test": ');
  await expect.poll(async () => (await t.violations())[0]!.detail).toContain('not valid JSON');
  rmSync(join(t.repo.root, '.team/shared'), { recursive: true });
  await expect.poll(() => t.file().test.count).toBe(1);
});

test('an edit made while the hub was down is merged at its start', async () => {
  const t = await withCopy();
  await t.hub.life.stop();
  t.save({ note: 'offline' });
  await t.restart();
  await expect.poll(() => t.get('test.note')).toBe('offline');
});

test('the merge of a copy agrees with a three-way model', async () => {
  const t = await contractHub('');
  const flat = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.nat(2), { noNullPrototype: true });
  const property = fc.asyncProperty(flat, flat, flat, async (base, theirs, mine) => {
    await t.set('test', 'test', base);
    const copy = (await t.get('')) as object;
    await t.set('test', 'test', theirs);
    const edited = ['a', 'b', 'c'].filter((key) => mine[key] !== base[key] && mine[key] !== theirs[key]);
    const clashes = edited.some((key) => theirs[key] !== base[key]);
    const outcome = await t.call('state.merge', { text: JSON.stringify({ ...copy, test: mine }) }).catch((e) => e);
    expect(outcome.code).toBe(clashes ? 'conflict' : undefined);
    const merged = { ...theirs, ...Object.fromEntries(edited.map((key) => [key, mine[key]])) };
    expect(await t.get('test')).toEqual(clashes ? theirs : merged);
  });
  await fc.assert(property, { seed: 4, numRuns: 50 });
});
