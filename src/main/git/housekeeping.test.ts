import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { CHECK, landingHub } from '../../../test/landing';
import { MINUTE_MS } from '../../shared/days';

test("git's own housekeeping packs what commits and snapshots leave", async () => {
  const clock = manualClock();
  const t = await landingHub(CHECK, { clock });
  // Two packs are one too many, which makes it due, and the loose file makes it outlast the commit.
  for (const name of ['one', 'two']) {
    t.repo.git('commit', '-q', '--allow-empty', '-m', name);
    t.repo.git('repack', '-qd');
  }
  t.repo.write('big.bin', randomBytes(8_000_000));
  t.repo.git('add', 'big.bin');
  t.repo.git('commit', '-q', '-m', 'Big');
  t.repo.git('config', 'gc.autoPackLimit', '1');
  await t.begin('T1', 'A', ['a.txt']);
  await t.edit('A', 'a.txt', 'new\n');
  expect((await t.report('T1')).status).toBe('done');
  await clock.advance(5 * MINUTE_MS);
  const inGit = (path: string) => join(t.repo.root, '.git', path);
  const packs = () => readdirSync(inGit('objects/pack')).filter((name) => /^tmp|\.pack$/.test(name));
  await expect.poll(() => [packs().length, existsSync(inGit('gc.pid'))]).toEqual([1, false]);
});
