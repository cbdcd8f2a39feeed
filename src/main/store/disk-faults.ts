import Database from 'better-sqlite3';
import type { AttentionItem } from '../../shared/api/attention';
import { messageOf, Refusal } from '../../shared/refusal';
import type { Cancel } from '../core/clock';

/** Whether the database could not be written, through no fault of the write itself. */
export function isDiskFault(error: unknown): error is InstanceType<Database.SqliteError> {
  return error instanceof Database.SqliteError && /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(error.code);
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

/** Knows whether the database takes writes. Its entry for Needs you is in memory, since nothing can be stored then. */
export class DiskWatch {
  trouble: AttentionItem | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly rowsChanged: () => unknown) {}

  onChange(listener: () => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  refused(error: unknown, at: number): void {
    if (this.trouble || !isDiskFault(error)) return;
    this.set({
      key: 'disk',
      kind: 'disk',
      title: error.code === 'SQLITE_FULL' ? 'The disk is full' : 'The database cannot be written',
      detail:
        "Nothing that was confirmed is lost. Free some disk space, or check the folder's permissions, and work goes on.",
      actions: ['retry'],
      at,
    });
  }

  /** During trouble, gives what to call once the batch is committed. One that changed no row proves nothing. */
  beforeBatch(): (() => void) | undefined {
    if (!this.trouble) return undefined;
    const before = this.rowsChanged();
    return () => {
      if (this.rowsChanged() !== before) this.set(undefined);
    };
  }

  private set(trouble: AttentionItem | undefined): void {
    this.trouble = trouble;
    for (const listener of this.listeners) listener();
  }
}
