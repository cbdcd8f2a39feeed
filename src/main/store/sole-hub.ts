import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Refusal } from '../../shared/refusal';
import { addressFile, type Project, readHubAddress } from '../core/project';

/**
 * Makes this process the project's only hub, and returns the function that gives that up.
 * The claim is SQLite's file lock, which the system drops however the process ends, so none is ever stale.
 */
export function claimProject(project: Project): () => void {
  mkdirSync(project.dataDir, { recursive: true, mode: 0o700 });
  const lock = new Database(join(project.dataDir, 'hub.lock'), { timeout: 200 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (!(error instanceof Database.SqliteError) || error.code !== 'SQLITE_BUSY') throw error;
    const first = readHubAddress(project);
    const which = first ? ` (pid ${first.pid}, ${first.url})` : '';
    throw new Refusal(
      'conflict',
      `A hub already runs for this project${which}. Use it, or stop it with \`team down\`.`,
    );
  }
  const forgetAddress = (): void => rmSync(addressFile(project), { force: true });
  forgetAddress();
  return () => {
    forgetAddress();
    lock.close();
  };
}
