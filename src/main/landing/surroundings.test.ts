import { existsSync, mkdirSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { landingHub } from '../../../test/landing';
import { MAX_FILE_BYTES } from '../git/scanner';

test("the checks have .env and the installed packages, and a workspace's own package as the task has it", async () => {
  const check = `checks:\n  test: { run: "cat .env node_modules/@scope/dep/v node_modules/own/v && node_modules/.bin/tool" }\n`;
  const t = await landingHub(check, { files: { 'package.json': '{}', 'own/v': 'committed ' } });
  const { root, write } = t.repo;
  write('.env', 'KEY=1 ');
  write('node_modules/@scope/dep/v', 'installed ');
  write('own/v', 'half done ');
  mkdirSync(join(root, 'node_modules/.bin'));
  symlinkSync('../own', join(root, 'node_modules/own'));
  symlinkSync('/bin/echo', join(root, 'node_modules/.bin/tool'));
  await t.begin('T1', 'A', ['a.txt']);
  await t.edit('A', 'a.txt', 'task');
  const { status, proof } = await t.report('T1');
  expect([status, proof.checks[0]!.output.trim()]).toEqual(['done', 'KEY=1 installed committed']);
  expect(t.committed()).toEqual(['a.txt']);

  write('.env', 'KEY=2 ');
  utimesSync(join(root, '.env'), 0, 0);
  await t.begin('T2', 'A', ['b.txt']);
  expect((await t.report('T2')).proof.checks[0]!.output).toContain('KEY=2');
});

test("a file too large to store holds up no task that left it alone, and is the person's to decide on", async () => {
  const t = await landingHub();
  const grow = (path: string) => {
    t.repo.write(path, '');
    truncateSync(join(t.repo.root, path), MAX_FILE_BYTES + 1);
  };
  for (const path of ['data/mine.bin', 'b.txt']) grow(path);
  await t.begin('T1', 'A', ['data', 'b.txt']);
  expect(JSON.stringify(t.hub.tasks.view('T1').logs)).toContain('Too large for a snapshot: b.txt, data/mine.bin');
  await t.edit('A', 'data/small.txt', 'small');
  expect((await t.report('T1')).status).toBe('done');

  await t.begin('T2', 'A', ['data']);
  await t.edit('A', 'data/more.txt', 'more');
  grow('data/made.bin');
  await t.report('T2');
  expect(t.question('T2')?.title).toBe('T2: Too large to commit: data/made.bin.');
  expect((await t.answer('T2', 'leave_out')).status).toBe('done');
  expect([t.committed(), existsSync(join(t.repo.root, 'data/made.bin'))]).toEqual([['data/more.txt'], true]);
});

test("the diff of a task that has just begun leaves out the person's changes, and one back from Done has its commit", async () => {
  const t = await landingHub();
  t.repo.write('notes.md', 'mine');
  await t.call('task.create', { title: 'Elsewhere', owner: 'A', files: ['a.txt'] });
  await t.call('runs.bind', { task: 'T1', ref: 'job' });
  expect((await t.call('landing.diff', { task: 'T1' })).unlocked).toEqual([]);
  await t.edit('A', 'a.txt', 'task');
  await t.report('T1');
  await t.call('task.update', { task: 'T1', status: 'review' });
  expect((await t.call('landing.diff', { task: 'T1' })).files).toEqual(['a.txt']);
});
