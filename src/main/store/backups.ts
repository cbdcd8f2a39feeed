import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type Database from 'better-sqlite3';
import { DAY_MS } from '../../shared/days';
import { messageOf } from '../../shared/refusal';
import type { Core } from '../core/core';
import { isDamage } from './disk-faults';

/** Up to this size, reading the whole database takes too little time to notice. */
export const SMALL_BYTES: number = 4 * 1024 * 1024;
const KEPT = 3;
const AFTER_START_MS = 60_000;
const PARTIAL = 'partial';
const TROUBLE = 'backup';

export const databaseIn = (dataDir: string): string => join(dataDir, 'hub.db');
export const folderIn = (dataDir: string): string => join(dataDir, 'backups');
export const stamp = (): string => new Date().toISOString().replace(/[:.]/g, '-');

/** Oldest first. */
function backupsIn(dataDir: string): string[] {
  const names = existsSync(folderIn(dataDir)) ? readdirSync(folderIn(dataDir)) : [];
  return names
    .filter((name) => /^hub-.*\.db$/.test(name))
    .sort()
    .map((name) => join(folderIn(dataDir), name));
}

export function latestBackup(dataDir: string): string | undefined {
  return backupsIn(dataDir).at(-1);
}

/** A copy gets its real name only once it is whole. */
function partialIn(dataDir: string): string {
  const partial = join(folderIn(dataDir), PARTIAL);
  mkdirSync(folderIn(dataDir), { recursive: true });
  for (const suffix of ['', '-journal']) rmSync(partial + suffix, { force: true });
  return partial;
}

function accept(dataDir: string, partial: string): void {
  renameSync(partial, join(folderIn(dataDir), `hub-${stamp()}.db`));
  for (const old of backupsIn(dataDir).slice(0, -KEPT)) rmSync(old);
}

export function backUpNow(db: Database.Database, dataDir: string): void {
  const partial = partialIn(dataDir);
  db.prepare('VACUUM INTO ?').run(partial);
  accept(dataDir, partial);
}

const COPY = `
const { driver, from, to } = require('node:worker_threads').workerData;
const db = new (require(driver))(from, { readonly: true });
try { db.prepare('VACUUM INTO ?').run(to); } catch (error) { throw Object.assign(new Error(error.message), { code: error.code }); } finally { db.close(); }`;

/** The copy reads every page, so it also finds damage; it runs in a thread so that the hub never waits for it. */
async function backUpAside(dataDir: string): Promise<void> {
  const to = partialIn(dataDir);
  const driver = createRequire(import.meta.url).resolve('better-sqlite3');
  await once(
    new Worker(COPY, { eval: true, execArgv: [], workerData: { driver, from: databaseIn(dataDir), to } }),
    'exit',
  );
  accept(dataDir, to);
}

/** Copies the database soon after each start, which also checks it, and then daily. A small one also at a clean stop. */
export function keepBackups(
  db: Database.Database,
  core: Pick<Core, 'project' | 'clock' | 'life' | 'store' | 'attention' | 'log'>,
): void {
  const { project, clock, life, store, attention, log } = core;
  const { dataDir } = project;
  let copying: Promise<void> | undefined;
  const daily = (): void => {
    copying = backUpAside(dataDir).then(
      () => store.write(() => attention.clear(TROUBLE)),
      (error: unknown) => {
        // A copy that ran out of room would keep the disk full.
        rmSync(join(folderIn(dataDir), PARTIAL), { force: true });
        if (isDamage(error)) return store.disk.note(error);
        return store.write(() =>
          attention.raise({
            key: TROUBLE,
            kind: TROUBLE,
            title: 'The daily backup failed',
            detail: messageOf(error),
            actions: ['dismiss'],
          }),
        );
      },
    );
    log.background('backing up', copying);
    clock.at(clock.now() + DAY_MS, daily);
  };
  life.onStart(() => void clock.after(AFTER_START_MS, daily));
  life.onStop(async () => {
    await copying;
    if (life.url && !store.disk.damage && statSync(databaseIn(dataDir)).size < SMALL_BYTES) backUpNow(db, dataDir);
  });
}
