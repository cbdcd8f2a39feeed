import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { makeRepo } from '../../../test/repo';
import { MINUTE_MS } from '../../shared/days';
import { databaseIn, latestBackup, SMALL_BYTES } from './backups';
import { restoreBackup } from './damage';
import { openDatabase } from './database';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept');";

function folderAtFormatOne() {
  const repo = makeRepo({});
  onTestFinished(repo.remove);
  const dir = join(repo.scratch, 'data');
  mkdirSync(dir);
  openDatabase(dir, [FIRST]).close();
  return dir;
}

test('a migration runs after a backup of the format before it', () => {
  const dir = folderAtFormatOne();
  const db = openDatabase(dir, [FIRST, 'ALTER TABLE notes ADD COLUMN at INTEGER DEFAULT 7']);
  expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', at: 7 }]);
  expect(db.pragma('synchronous', { simple: true })).toBe(2);
  db.close();
  const backup = new Database(latestBackup(dir)!);
  expect([backup.pragma('user_version', { simple: true }), backup.prepare('SELECT * FROM notes').all()]).toEqual([
    1,
    [{ text: 'kept' }],
  ]);
  backup.close();
});

test('a migration that fails halfway changes nothing', () => {
  const dir = folderAtFormatOne();
  expect(() => openDatabase(dir, [FIRST, 'DELETE FROM notes; NOT SQL'])).toThrow(/is as it was/);
  const db = openDatabase(dir, [FIRST]);
  expect(db.prepare('SELECT text FROM notes').pluck().all()).toEqual(['kept']);
  db.close();
});

test('a database from a newer version is refused untouched', () => {
  const dir = folderAtFormatOne();
  openDatabase(dir, [FIRST, 'CREATE TABLE later (x)']).close();
  const before = readFileSync(databaseIn(dir));
  expect(() => openDatabase(dir, [FIRST])).toThrow(/format 2, from a newer Bullpen/);
  expect(readFileSync(databaseIn(dir)).equals(before)).toBe(true);
});

test.each([
  ['overwritten', () => Buffer.from('not a database, '.repeat(500))],
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2)],
  ['torn in the middle', (bytes: Buffer) => bytes.fill(0x55, 4096 * 6, 4096 * 12)],
])('a database that was %s is left as it is, and its backup has the mail', async (_, damage) => {
  const team = await testHub();
  await team.call('message.send', { to: ['A'], text: 'before the damage' });
  const { dataDir } = team.hub.project;
  await team.hub.life.stop();
  const broken = damage(readFileSync(databaseIn(dataDir)));
  writeFileSync(databaseIn(dataDir), broken);

  await expect(team.restart()).rejects.toThrow(/is damaged.*team restore-backup/s);
  const { setAside } = restoreBackup(dataDir);
  expect(readFileSync(join(setAside, 'hub.db')).equals(broken)).toBe(true);
  await team.restart();
  expect(await team.as('A')('message.inbox', {})).toMatchObject([{ text: 'before the damage' }]);
});

test.each(['a command', 'a dispatch', 'the backup after a start'])(
  'damage in a large database that %s meets ends all writing',
  async (finder) => {
    const clock = manualClock();
    const team = await testHub();
    await team.restart();
    const { dataDir } = team.hub.project;
    await team.hub.store.write(() => team.hub.store.meta.set('ballast', 'x'.repeat(SMALL_BYTES)));
    const page = team.hub.store
      .sql("SELECT rootpage FROM sqlite_schema WHERE name = 'snapshots'")
      .pluck()
      .get() as number;
    await team.hub.life.stop();
    writeFileSync(databaseIn(dataDir), readFileSync(databaseIn(dataDir)).fill(0x55, 4096 * (page - 1), 4096 * page));

    const offer = /is damaged.*team restore-backup/s;
    // This clock keeps the timers of a hub that has stopped, so the earlier ones would start backups of their own.
    await team.restart({ clock });
    if (finder === 'a command') await expect(team.call('snapshot.list', {})).rejects.toThrow(offer);
    else if (finder === 'a dispatch') {
      team.repo.write('mine.txt', 'for the snapshot');
      await expect(team.call('task.dispatch', { title: 'Job', agent: 'A', wait: true })).rejects.toThrow(offer);
    } else await clock.advance(MINUTE_MS);
    await expect.poll(() => team.call('attention.list', {})).toMatchObject([{ title: 'The database is damaged' }]);
    await expect(team.call('message.send', { to: ['A'], text: 'lost at the restore' })).rejects.toThrow(offer);
    expect((await team.call('doctor.check', {})).findings).toContainEqual(
      expect.objectContaining({ level: 'fail', fix: expect.stringMatching(offer) }),
    );
    await team.call('hub.stop', {});
    await expect.poll(() => team.hub.life.stopping.aborted).toBe(true);
    await expect(team.restart()).rejects.toThrow(offer);
    restoreBackup(dataDir);
    await team.restart();
    expect(await team.call('snapshot.list', {})).toEqual([]);
  },
);

test('a run after a restore does not take the result of one that the backup lacks', async () => {
  const team = await testHub();
  const run = (command: string) =>
    team.call('task.dispatch', { title: 'Job', agent: 'A', runtime: 'process', command, wait: true });
  await team.restart();
  const backup = latestBackup(team.hub.project.dataDir)!;
  const early = readFileSync(backup);
  await run('echo lost');
  await team.hub.life.stop();
  writeFileSync(latestBackup(team.hub.project.dataDir)!, early);
  restoreBackup(team.hub.project.dataDir);
  await team.restart();
  expect(await run('echo new; exit 1')).toMatchObject({ status: 'failed' });
});

test('a running hub makes a backup by itself', async () => {
  const clock = manualClock();
  const { hub } = await testHub({ clock });
  await clock.advance(61_000);
  await expect.poll(() => existsSync(latestBackup(hub.project.dataDir) ?? '')).toBe(true);
});
