import { setTimeout } from 'node:timers/promises';

const LOOK_MS = 10;

/** Waits for something that another process does. Gives false if the time runs out first. */
export async function until(done: () => boolean, timeoutMs: number): Promise<boolean> {
  for (const end = performance.now() + timeoutMs; !done(); await setTimeout(LOOK_MS))
    if (performance.now() > end) return false;
  return true;
}
