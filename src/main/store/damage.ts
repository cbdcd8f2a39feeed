import { copyFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../shared/refusal';
import { databaseIn, folderIn, latestBackup, stamp } from './backups';

/** A hub that met damage leaves this file, which has the next start read the whole database. */
export const damageMarkIn = (dataDir: string): string => join(dataDir, 'damaged');

export function damaged(dataDir: string, cause: string): Refusal {
  const backup = latestBackup(dataDir);
  const next = backup
    ? `\`team restore-backup\` sets it aside and goes on from the latest backup, of ${statSync(backup).mtime.toLocaleString()}.`
    : 'There is no backup yet. Move the file away to start afresh; the journal beside it lists all that happened.';
  return new Refusal('storage', `${databaseIn(dataDir)} is damaged (${cause}), and was left as it is. ${next}`, {
    details: { backup },
  });
}

/** Sets the database aside, with its write-ahead log, and puts the latest backup in its place. No hub may run. */
export function restoreBackup(dataDir: string): { backup: string; setAside: string } {
  const backup = latestBackup(dataDir);
  if (!backup) throw new Refusal('not_found', `There is no backup in ${folderIn(dataDir)}.`);
  const setAside = join(dataDir, `set-aside-${stamp()}`);
  mkdirSync(setAside);
  // The journal runs past the backup, and is the only record of what came after it.
  for (const name of ['hub.db', 'hub.db-wal', 'hub.db-shm', 'journal']) {
    if (existsSync(join(dataDir, name))) renameSync(join(dataDir, name), join(setAside, name));
  }
  copyFileSync(backup, databaseIn(dataDir));
  return { backup, setAside };
}
