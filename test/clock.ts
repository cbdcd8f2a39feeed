import type { Clock } from '../src/main/core/clock';

/** A clock that moves only when told to. */
export function manualClock(start = Date.now()) {
  let now = start;
  const timers = new Set<{ time: number; run(): void }>();
  const at = (time: number, run: () => void) => {
    const timer = { time, run };
    timers.add(timer);
    return () => void timers.delete(timer);
  };
  const clock: Clock = { now: () => now, after: (delayMs, run) => at(now + delayMs, run), at };
  return {
    ...clock,
    /** Runs the timers that fall due, in order, and lets the writes that each one starts commit. */
    async advance(ms: number) {
      const end = now + ms;
      for (;;) {
        for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
        const [next] = [...timers].filter(({ time }) => time <= end).sort((a, b) => a.time - b.time);
        if (!next) break;
        timers.delete(next);
        now = Math.max(now, next.time);
        next.run();
      }
      now = end;
    },
  };
}
