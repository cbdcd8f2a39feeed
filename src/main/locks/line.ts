import type { LockRequest, LockWaiter } from '../../shared/api/locks';
import { HUB, HUMAN, sameName } from '../../shared/names';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import { type Held, isOwn } from './held';
import { PatternIndex } from './pattern-index';

export interface Waiter extends LockWaiter {
  place: number;
  byMail: boolean;
}

type Asker = Pick<LockRequest, 'task' | 'agent' | 'patterns'>;

/** What stands between a request and its locks. */
export interface Obstacle {
  task: string;
  agent: string;
  pattern: string;
  /** It holds nothing yet, but asked first. */
  inLine: boolean;
}

/** Those who wait for locks, served in the order they came. */
export class Line {
  constructor(
    private readonly core: Core,
    private readonly held: Held,
    private readonly bus: Bus,
  ) {
    core.store.within('lock.released', () => this.advance());
    core.store.atOpening(() => this.leave(({ byMail }) => !byMail, 'the hub restarted'));
  }

  waiters(): Waiter[] {
    return this.core.store
      .sql<Omit<Waiter, 'patterns' | 'byMail'> & { patterns: string; by_mail: number }>(
        'SELECT * FROM lock_waiters ORDER BY place',
      )
      .all()
      .map(({ by_mail, ...row }) => ({ ...row, patterns: JSON.parse(row.patterns), byMail: by_mail === 1 }));
  }

  holders(asker: Asker): Obstacle[] {
    return asker.patterns
      .flatMap((pattern) => this.held.overlapping(pattern))
      .filter((lock) => !isOwn(lock, asker))
      .map(({ task, agent, pattern }) => ({ task, agent, pattern, inLine: false }));
  }

  /** Holders, and earlier waiters. A waiter that itself waits for the asker cannot go first, so it is passed. */
  obstacles(asker: Asker, ahead: readonly Waiter[] = this.waiters()): Obstacle[] {
    const mine = PatternIndex.of(ahead.length > 0 ? asker.patterns : []);
    const earlier = ahead.flatMap((waiter): Obstacle[] => {
      const pattern = waiter.patterns.find((wanted) => mine.overlapping(wanted).length > 0);
      if (!pattern || isOwn(waiter, asker) || this.chain(waiter, asker.task, ahead)) return [];
      return [{ task: waiter.task, agent: waiter.agent, pattern, inLine: true }];
    });
    return [...this.holders(asker), ...earlier];
  }

  /** The holders through which an asker waits for a task, if it does. Reaching its own task is a deadlock. */
  chain(
    asker: Asker,
    task: string,
    waiters: readonly Waiter[] = this.waiters(),
    seen = new Set<string>(),
  ): Obstacle[] | undefined {
    for (const holder of this.holders(asker)) {
      if (sameName(holder.task, task)) return [holder];
      if (seen.has(holder.task)) continue;
      seen.add(holder.task);
      for (const waiter of waiters.filter((one) => sameName(one.task, holder.task))) {
        const rest = this.chain(waiter, task, waiters, seen);
        if (rest) return [holder, ...rest];
      }
    }
    return undefined;
  }

  /** Asking again for the same files keeps the first place. */
  join({ task, agent, patterns }: Asker, byMail: boolean): void {
    const { store, clock } = this.core;
    const wanted = JSON.stringify(patterns);
    const { changes } = store
      .sql('UPDATE lock_waiters SET by_mail = max(by_mail, ?) WHERE task = ? AND patterns = ?')
      .run(Number(byMail), task, wanted);
    if (changes === 0)
      store
        .sql('INSERT INTO lock_waiters VALUES (NULL, ?, ?, ?, ?, ?)')
        .run(task, agent, wanted, Number(byMail), clock.now());
  }

  leave(which: (waiter: Waiter) => boolean, why: string): void {
    const leaving = this.waiters().filter(which);
    for (const waiter of leaving) this.drop(waiter, why);
    if (leaving.length > 0) this.advance();
  }

  /** Grants all that can be granted, and turns away a waiter whom a grant has left in a deadlock. */
  advance(): void {
    const ahead: Waiter[] = [];
    for (const waiter of this.waiters()) {
      // Holders are quick to find, and are what most waiters wait for.
      if (this.holders(waiter).length > 0 || this.obstacles(waiter, ahead).length > 0) ahead.push(waiter);
      else this.grant(waiter);
    }
    const stuck = ahead.findLast((waiter) => this.chain(waiter, waiter.task, ahead));
    if (!stuck) return;
    const why = describeDeadlock(stuck, this.chain(stuck, stuck.task, ahead) ?? []);
    this.tell(stuck, why);
    this.leave(({ place }) => place === stuck.place, why);
  }

  private grant(waiter: Waiter): void {
    const { task, agent, patterns } = waiter;
    this.core.store.sql('DELETE FROM lock_waiters WHERE place = ?').run(waiter.place);
    this.held.add({ task, agent, patterns, cause: 'request' });
    this.core.store.emit('lock.granted', { task, agent, patterns, cause: 'request', waited: true });
    this.tell(
      waiter,
      `You now hold ${patterns.join(', ')} for ${task}. Read the files again, since they may have changed, and go on.`,
    );
  }

  private drop({ place, task, agent, patterns }: Waiter, why: string): void {
    this.core.store.sql('DELETE FROM lock_waiters WHERE place = ?').run(place);
    this.core.store.emit('lock.unqueued', { task, agent, patterns, why });
  }

  private tell({ byMail, agent, task }: Waiter, text: string): void {
    if (byMail && (agent === HUMAN || this.core.config.findAgent(agent)))
      this.bus.send({ type: 'notice', from: HUB, to: [agent], task, text });
  }
}

export function describeDeadlock(asker: Asker, chain: readonly Obstacle[]): string {
  const steps = chain
    .map(({ pattern, agent, task }) => `${pattern}, held by ${agent} for ${task}`)
    .join(', which waits for ');
  return `Deadlock: ${asker.task} would wait for ${steps}. Release your locks with \`team unlock --task ${asker.task}\`, then ask for all your files at once.`;
}
