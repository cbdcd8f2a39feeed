import { existsSync, rmSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { messageOf, Refusal } from '../../shared/refusal';
import { backUpNow, databaseIn, latestBackup, SMALL_BYTES } from './backups';
import { damaged, damageMarkIn } from './damage';
import { isDamage } from './disk-faults';
import { MIGRATIONS } from './migrations';

/** Reads the format without writing a byte. A large database is checked by its backup instead, soon after the start. */
function inspect(dataDir: string): number {
  const path = databaseIn(dataDir);
  if (!existsSync(path)) return 0;
  const db = new Database(path, { readonly: true });
  try {
    const format = db.pragma('user_version', { simple: true }) as number;
    const readsAll = statSync(path).size < SMALL_BYTES || existsSync(damageMarkIn(dataDir));
    const verdict = readsAll ? db.pragma('quick_check(1)', { simple: true }) : 'ok';
    if (verdict !== 'ok') throw damaged(dataDir, String(verdict));
    const hasTables = db.prepare('SELECT 1 FROM sqlite_schema').get();
    if (format === 0 && (hasTables || latestBackup(dataDir))) throw damaged(dataDir, 'it holds none of Bullpen’s data');
    rmSync(damageMarkIn(dataDir), { force: true });
    return format;
  } catch (error) {
    throw isDamage(error) ? damaged(dataDir, messageOf(error)) : error;
  } finally {
    db.close();
  }
}

/** Opens the project's database in the current format. One that is newer or damaged is refused, and left as it is. */
export function openDatabase(dataDir: string, migrations: readonly string[] = MIGRATIONS): Database.Database {
  const format = inspect(dataDir);
  if (format > migrations.length) {
    throw new Refusal(
      'storage',
      `${databaseIn(dataDir)} has format ${format}, from a newer Bullpen; this one reads up to ${migrations.length}. Upgrade Bullpen. Nothing was changed.`,
    );
  }
  const db = new Database(databaseIn(dataDir));
  try {
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    // Savepoints keep their undo pages in a temporary file otherwise.
    db.pragma('temp_store = MEMORY');
    if (format === migrations.length) return db;
    if (format > 0) backUpNow(db, dataDir);
    db.transaction(() => {
      for (const step of migrations.slice(format)) db.exec(step);
      db.pragma(`user_version = ${migrations.length}`);
    })();
    return db;
  } catch (error) {
    db.close();
    throw new Refusal(
      'storage',
      `${databaseIn(dataDir)} could not be brought to format ${migrations.length}, and is as it was: ${messageOf(error)}`,
    );
  }
}
