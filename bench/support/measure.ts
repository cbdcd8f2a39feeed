export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

export function percentile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))]!;
}

export const median = (samples: number[]) => percentile(samples, 0.5);

/** Milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export async function timedOutput(work: () => Promise<unknown>): Promise<{ ms: number; output: any }> {
  let output: unknown;
  const ms = await timed(async () => (output = await work()));
  return { ms, output };
}

/** The median of what each piece of work gives. They take turns, so that a slow moment of the machine falls on all alike. */
export async function mediansOf<Name extends string>(
  works: Record<Name, (round: number) => number | Promise<number>>,
  rounds: number,
): Promise<Record<Name, number>> {
  const warmUp = Math.ceil(rounds / 5);
  const entries = Object.entries<(round: number) => number | Promise<number>>(works);
  const samples = entries.map((): number[] => []);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [index, [, work]] of entries.entries()) {
      const time = await work(round);
      if (round >= warmUp) samples[index]!.push(time);
    }
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index]!)])) as Record<Name, number>;
}

/** The median time of each piece of work. */
export function medians<Name extends string>(works: Record<Name, (round: number) => unknown>, rounds: number) {
  const timers = Object.entries<(round: number) => unknown>(works).map(([name, work]) => [
    name,
    (round: number) => timed(() => work(round)),
  ]);
  return mediansOf<Name>(Object.fromEntries(timers), rounds);
}

/** Does the work `count` times over that many clients, and gives how many were done a second. */
export async function perSecond(clients: number, count: number, work: (index: number) => unknown): Promise<number> {
  let next = 0;
  const client = async () => {
    while (next < count) await work(next++);
  };
  return count / ((await timed(() => Promise.all(Array.from({ length: clients }, client)))) / 1000);
}
