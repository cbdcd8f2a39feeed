import { readdir, rm } from 'node:fs/promises';
import type { Run } from '../../shared/api/runs';
import { DAY_MS, MINUTE_MS } from '../../shared/days';
import { isBackground } from './ledger';
import type { Parts } from './parts';

const KEPT_DAYS = 30;
export const EXPIRED = `[A run's output is kept for ${KEPT_DAYS} days. This one's is gone.]\n`;

export function hasExpired({ clock }: Parts, run: Run): boolean {
  return isBackground(run) && run.endedAt !== null && run.endedAt < clock.now() - KEPT_DAYS * DAY_MS;
}

/** Removes the folders of old runs each day, since a schedule would fill the disk with them. Their records stay. */
export function expireOutput(parts: Parts): void {
  const { ledger, clock, life, log } = parts;
  const sweep = async (): Promise<void> => {
    for (const id of await readdir(ledger.dirOf('')).catch(() => [])) {
      const run = life.stopping.aborted ? undefined : ledger.find(id);
      if (run && hasExpired(parts, run)) await rm(ledger.dirOf(id), { recursive: true, force: true });
    }
  };
  const daily = (): void => {
    log.background('removing old output', sweep());
    clock.at(clock.now() + DAY_MS, daily);
  };
  life.onStart(() => clock.after(MINUTE_MS, daily));
}
