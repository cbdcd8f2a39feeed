import { join } from 'node:path';
import Database from 'better-sqlite3';

const scripts = import.meta.glob<string>('../*/schema-*.sql', { query: '?raw', import: 'default', eager: true });

export function openDatabase(dataDir: string): Database.Database {
  const db = new Database(join(dataDir, 'hub.db'));
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  if (db.pragma('user_version', { simple: true }) === 0) {
    db.transaction(() => {
      for (const script of Object.values(scripts)) db.exec(script);
      db.pragma('user_version = 1');
    })();
  }
  return db;
}
