import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';

export interface Wait<Found> {
  /** Prefixes of the event types after which to look again. */
  on: readonly string[];
  /** Gives undefined until the wait is over. A throw ends it too. */
  look(): Found | undefined;
  /** With no time-out it waits until the caller hangs up or the hub stops. */
  timeout?: { seconds: number; message(): string; details?: Record<string, unknown> };
  signal?: AbortSignal;
}

/** Waits, without polling, until committed state shows something. */
export function waitFor<Found>(
  { store, clock, life }: Core,
  { on, look, timeout, signal }: Wait<Found>,
): Promise<Found> {
  const over = signal ? AbortSignal.any([signal, life.stopping]) : life.stopping;
  const cleanUps: (() => void)[] = [];
  return new Promise<Found>((resolve, reject) => {
    const giveUp = (): void =>
      reject(new Refusal('no_hub', 'The hub stopped, or the caller left, before the wait was over.'));
    let due = false;
    const check = (): void => {
      due = false;
      try {
        if (store.disk.damage) throw store.disk.damage;
        const found = over.aborted ? giveUp() : look();
        if (found !== undefined) resolve(found as Found);
      } catch (error) {
        reject(error);
      }
    };
    over.addEventListener('abort', giveUp);
    cleanUps.push(
      () => over.removeEventListener('abort', giveUp),
      store.disk.onChange(check),
      store.after('*', ({ type }) => {
        if (due || !on.some((prefix) => type.startsWith(prefix))) return;
        due = true;
        queueMicrotask(check);
      }),
    );
    if (timeout) {
      const expire = (): void => reject(new Refusal('timeout', timeout.message(), { details: timeout.details }));
      cleanUps.push(clock.after(timeout.seconds * 1000, expire));
    }
    check();
  }).finally(() => {
    for (const cleanUp of cleanUps) cleanUp();
  });
}
