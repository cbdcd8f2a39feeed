import { MINUTE_MS } from '../../shared/days';
import type { Core } from '../core/core';
import type { RunGit } from './run-git';

const DELAY_MS = 5 * MINUTE_MS;

/** For a git that is ended with all that it started: a repack cut short would leave its half-written pack for weeks. */
export const NO_HOUSEKEEPING: readonly string[] = ['-c', 'maintenance.auto=false'];

/** Lets git pack the objects and refs of commits and snapshots, when and as the project's own settings say. */
export function keepHouse({ store, clock, config, log }: Core, run: RunGit): void {
  let isDue = false;
  const tidy = async (): Promise<void> => {
    isDue = false;
    if (config.untrusted.length > 0) return;
    if ((await run(['config', '--type=bool', '--default=true', 'maintenance.auto'])) === 'true')
      await run(['maintenance', 'run', '--auto', '--quiet'], { hooks: true });
  };
  for (const type of ['snapshot.taken', 'landing.committed'] as const) {
    store.after(type, () => {
      if (!isDue) clock.after(DELAY_MS, () => log.background("git's housekeeping", tidy()));
      isDue = true;
    });
  }
}
