import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type Database from 'better-sqlite3';
import type { AttentionItem } from '../../shared/api/attention';
import { codeOf, messageOf, type Refusal } from '../../shared/refusal';
import type { Cancel, Clock } from '../core/clock';
import type { Log } from '../core/log';
import { damaged, damageMarkIn } from './damage';
import { isDamage, isDiskFault } from './disk-faults';

type Trouble = Pick<AttentionItem, 'title' | 'detail' | 'actions'>;

/** Knows whether the database takes writes. Its entry for Needs you is in memory, since nothing can be stored then. */
export class DiskWatch {
  trouble: AttentionItem | undefined;
  /** Once it is set, nothing more is written. */
  damage: Refusal | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly db: Database.Database,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  onChange(listener: () => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Hears of an error, which may tell of the disk or of damage. */
  note(error: unknown): void {
    if (this.damage) return;
    if (isDamage(error)) {
      const dataDir = dirname(this.db.name);
      this.damage = damaged(dataDir, messageOf(error));
      this.log.background('noting the damage', writeFile(damageMarkIn(dataDir), ''));
      this.show({ title: 'The database is damaged', detail: this.damage.message, actions: [] });
    } else if (isDiskFault(error) && !this.trouble) {
      this.show({
        title: codeOf(error) === 'SQLITE_FULL' ? 'The disk is full' : 'The database cannot be written',
        detail:
          "Nothing that was confirmed is lost. Free some disk space, or check the folder's permissions, and work goes on.",
        actions: ['retry'],
      });
    }
  }

  /** During trouble, gives what to call once the batch is committed. One that changed no row proves nothing. */
  beforeBatch(): (() => void) | undefined {
    if (this.damage) throw this.damage;
    if (!this.trouble) return undefined;
    const changes = this.db.prepare('SELECT total_changes()').pluck();
    const before = changes.get();
    return () => {
      if (changes.get() !== before) this.show(undefined);
    };
  }

  private show(trouble: Trouble | undefined): void {
    this.trouble = trouble && { key: 'disk', kind: 'disk', ...trouble, at: this.clock.now() };
    for (const listener of this.listeners) listener();
  }
}
