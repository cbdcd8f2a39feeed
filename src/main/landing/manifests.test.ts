import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { CHECK, landingHub, lines } from '../../../test/landing';
import { MANIFEST_HOLD_MS } from '../locks/held';

const FILE = 'requirements.txt';

/** T1 has edited the manifest's first line, and then T2 another. */
async function editedByTwo(first: string, line: number) {
  const clock = manualClock();
  const t = await landingHub(CHECK, { clock, files: { [FILE]: lines() } });
  const turns = { T1: ['A', lines([1, first])], T2: ['B', lines([1, first], [line, 'second'])] } as const;
  for (const [task, [agent]] of Object.entries(turns)) await t.begin(task, agent, [FILE, task]);
  await t.begin('T3', 'MAIN', [FILE]);
  for (const [task, [agent, text]] of Object.entries(turns)) {
    await t.as(agent)('lock.acquire', { task, files: [FILE] });
    t.repo.write(FILE, text);
    await clock.advance(MANIFEST_HOLD_MS);
  }
  return Object.assign(t, { head: () => `${t.repo.git('show', `HEAD:${FILE}`)}\n` });
}

test("each task lands its own edit of a manifest, and is not checked on another's", async () => {
  const t = await editedByTwo('BROKEN', 12);
  expect((await t.report('T2')).status).toBe('done');
  expect(t.head()).toBe(lines([12, 'second']));
  expect((await t.report('T3')).proof.commit).toBeNull();
  t.repo.write(FILE, lines([1, 'mended'], [12, 'second']));
  expect((await t.report('T1')).status).toBe('done');
  expect([t.head(), t.repo.git('status', '--short')]).toEqual([lines([1, 'mended'], [12, 'second']), '']);
});

test('an edit next to an earlier one lands after it', async () => {
  const t = await editedByTwo('first', 2);
  expect((await t.report('T2')).waiting).toContain(`after T1`);
  await t.report('T1');
  expect((await t.rest('T2')).status).toBe('done');
  expect(`${t.repo.git('show', `HEAD~:${FILE}`)}\n`).toBe(lines([1, 'first']));
  expect([t.head(), t.repo.git('status', '--short')]).toEqual([lines([1, 'first'], [2, 'second']), '']);
});

test('the person decides where the earlier edit waits for this task, or will never land', async () => {
  const t = await editedByTwo('first', 2);
  await t.report('T2');
  await t.as('A')('lock.acquire', { task: 'T1', files: ['T2'], queue: true });
  expect((await t.rest('T2')).waiting).toContain('cannot be committed apart from those of T1');
  await t.call('task.update', { task: 'T1', status: 'cancelled' });
  await t.rest('T2');
  await expect(t.call('task.approve', { task: 'T2' })).rejects.toThrow('does not settle');
  expect((await t.answer('T2', 'include')).status).toBe('done');
  expect(t.head()).toBe(lines([1, 'first'], [2, 'second']));
});
