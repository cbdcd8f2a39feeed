export type Cancel = () => void;

export interface Clock {
  now(): number;
  /** Runs once after a delay. */
  after(delayMs: number, run: () => void): Cancel;
  /** Runs once when the wall clock reaches a time, also if the machine slept through it. */
  at(time: number, run: () => void): Cancel;
}

/** Timers stand still while the machine sleeps, so a wall-clock deadline is looked at again this often. */
const RECHECK_MS = 30_000;

/** The real clock. Its timers do nothing once `stopped` aborts, and keep no process alive. */
export function systemClock(stopped: AbortSignal): Clock {
  const after = (delayMs: number, run: () => void): Cancel => {
    const timer = setTimeout(() => stopped.aborted || run(), delayMs).unref();
    return () => clearTimeout(timer);
  };
  const at = (time: number, run: () => void): Cancel => {
    const arm = (): Cancel =>
      after(Math.max(0, Math.min(time - Date.now(), RECHECK_MS)), () => {
        if (Date.now() >= time) run();
        else cancel = arm();
      });
    let cancel = arm();
    return () => cancel();
  };
  return { now: Date.now, after, at };
}
