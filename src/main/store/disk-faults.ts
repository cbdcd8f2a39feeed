import Database from 'better-sqlite3';
import { messageOf, Refusal } from '../../shared/refusal';

/** Whether the database could not be written, through no fault of the write itself. */
export function isDiskFault(error: unknown): error is InstanceType<Database.SqliteError> {
  return error instanceof Database.SqliteError && /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(error.code);
}

export function isDamage(error: unknown): boolean {
  return error instanceof Error && 'code' in error && /^SQLITE_(CORRUPT|NOTADB)/.test(String(error.code));
}

/** Says what to do where the database or a file could not be written. Any other error stays as it is. */
export function asRefusal(error: unknown): unknown {
  const onFile = error instanceof Error && 'code' in error && /^E(NOSPC|DQUOT|ACCES|ROFS)$/.test(String(error.code));
  if (!onFile && !isDiskFault(error)) return error;
  return new Refusal(
    'storage',
    `Nothing was saved: ${messageOf(error)}. Free some disk space, check the folder's permissions, and try again.`,
  );
}
