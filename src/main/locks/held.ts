import type { Lock, LockRequest } from '../../shared/api/locks';
import { HUMAN, sameName } from '../../shared/names';
import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import { baseOf, basesDownTo, covers, isManifest, overlaps } from './patterns';

/** How long a manifest stays locked after it was last asked for or edited. */
export const MANIFEST_HOLD_MS = 60_000;

const SELECT = 'SELECT pattern, task, agent, cause, at FROM locks';

/** Whether a lock is the asker's own. Naming another agent's task does not make it so. */
export function isOwn(lock: Pick<Lock, 'task' | 'agent'>, { task, agent }: Pick<Lock, 'task' | 'agent'>): boolean {
  return sameName(lock.task, task) && (lock.agent === agent || lock.agent === HUMAN || agent === HUMAN);
}

/** The table of held locks. It decides nothing. */
export class Held {
  private cancelLapse: Cancel | undefined;

  constructor(private readonly core: Core) {
    core.store.atOpening(() => this.letLapse(this.all()));
    core.life.onStart(() => this.armLapse());
  }

  all(withLapsed = false): Lock[] {
    return this.core.store.sql<Lock>(`${SELECT} WHERE ? OR NOT lapsed ORDER BY rowid`).all(Number(withLapsed));
  }

  /** With the manifests that it no longer keeps others from. */
  ofTask(task: string): Lock[] {
    return this.core.store.sql<Lock>(`${SELECT} WHERE task = ? ORDER BY rowid`).all(task);
  }

  ofAgent(agent: string): Lock[] {
    return this.core.store.sql<Lock>(`${SELECT} WHERE agent = ? AND NOT lapsed ORDER BY rowid`).all(agent);
  }

  overlapping(pattern: string): Lock[] {
    return this.near(pattern).filter((lock) => overlaps(lock.pattern, pattern));
  }

  covering(path: string): Lock | undefined {
    return this.near(path).find((lock) => covers(lock.pattern, path));
  }

  add({ task, agent, patterns, cause }: LockRequest): void {
    const { store, clock } = this.core;
    const now = clock.now();
    for (const pattern of patterns) {
      // An assignment only notes its manifests. They are taken when the agent gets to them.
      const lapsed = isManifest(pattern) && cause === 'assign';
      const lapsesAt = isManifest(pattern) && !lapsed && agent !== HUMAN ? now + MANIFEST_HOLD_MS : null;
      store
        .sql(
          `INSERT INTO locks VALUES (?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET lapses_at = excluded.lapses_at, lapsed = 0 WHERE NOT excluded.lapsed`,
        )
        .run(task, pattern, baseOf(pattern), agent, cause, now, lapsesAt, Number(lapsed));
      if (lapsesAt) store.afterCommit(() => this.armLapse());
    }
  }

  /** A write: those of the locks that are held briefly last until `letLapse`. */
  keep(locks: readonly Lock[]): void {
    for (const { task, pattern } of locks)
      this.core.store.sql('UPDATE locks SET lapses_at = NULL WHERE task = ? AND pattern = ?').run(task, pattern);
  }

  /** A write: manifests that were kept go when their minute is over, which may be now. */
  letLapse(locks: readonly Lock[]): void {
    const { store } = this.core;
    const brief = locks.filter(({ pattern, agent }) => isManifest(pattern) && agent !== HUMAN);
    for (const { task, pattern } of brief) {
      store
        .sql('UPDATE locks SET lapses_at = at + ? WHERE task = ? AND pattern = ? AND lapses_at IS NULL')
        .run(MANIFEST_HOLD_MS, task, pattern);
    }
    if (brief.length > 0) store.afterCommit(() => this.armLapse());
  }

  remove(locks: readonly Lock[], why: string): void {
    for (const { task, pattern } of locks)
      this.core.store.sql('DELETE FROM locks WHERE task = ? AND pattern = ?').run(task, pattern);
    this.announceRelease(locks, why);
  }

  transfer(task: string, agent: string): void {
    const { changes } = this.core.store
      .sql('UPDATE locks SET agent = ? WHERE task = ? AND agent != ?')
      .run(agent, task, agent);
    if (changes > 0) this.core.store.emit('lock.transferred', { task, agent });
  }

  /** The locks whose base lies above or under the pattern's, by index. */
  private near(pattern: string): Lock[] {
    const base = baseOf(pattern);
    return this.core.store
      .sql<Lock>(`${SELECT} WHERE NOT lapsed AND (base IN (SELECT value FROM json_each(?)) OR (base > ? AND base < ?))`)
      .all(JSON.stringify(basesDownTo(base)), base, `${base}\u{10ffff}`);
  }

  private announceRelease(locks: readonly Lock[], why: string): void {
    const byTask = new Map<string, Lock[]>();
    for (const lock of locks) byTask.get(lock.task)?.push(lock) ?? byTask.set(lock.task, [lock]);
    for (const group of byTask.values()) {
      const { task, agent } = group[0] as Lock;
      this.core.store.emit('lock.released', { task, agent, patterns: group.map(({ pattern }) => pattern), why });
    }
  }

  private armLapse(): void {
    const { store, clock } = this.core;
    const lapse = (): void => {
      const due = store
        .sql<Lock>(
          'UPDATE locks SET lapsed = 1, lapses_at = NULL WHERE lapses_at <= ? RETURNING pattern, task, agent, cause, at',
        )
        .all(clock.now());
      this.announceRelease(due, 'a manifest is held only briefly');
      store.afterCommit(() => this.armLapse());
    };
    this.cancelLapse?.();
    const next = store.sql<number | null>('SELECT min(lapses_at) FROM locks WHERE lapses_at IS NOT NULL').pluck().get();
    if (next) this.cancelLapse = clock.at(next, () => store.record('releasing manifests', lapse));
  }
}
