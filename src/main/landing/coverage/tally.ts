import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../../shared/refusal';

export interface Tally {
  covered: number;
  total: number;
}

const LINES_PER_TURN = 2000;

export function malformed(why: string): Refusal {
  return new Refusal('invalid', why);
}

export function sum(parts: Iterable<Tally>): Tally {
  const all = { covered: 0, total: 0 };
  for (const { covered, total } of parts) {
    all.covered += covered;
    all.total += total;
  }
  return all;
}

/** The lines of one file, each with whether any record says that it ran. */
export class Lines {
  private readonly ran = new Map<number, boolean>();

  add(line: number, hits: number): void {
    this.ran.set(line, hits > 0 || (this.ran.get(line) ?? false));
  }

  get tally(): Tally {
    return { covered: [...this.ran.values()].filter(Boolean).length, total: this.ran.size };
  }
}

/** Visits each line that is not blank, and lets the event loop run in between. */
export async function eachLine(text: string, visit: (line: string, number: number) => void): Promise<void> {
  let number = 0;
  for (const [, raw = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const line = raw.trim();
    if (++number % LINES_PER_TURN === 0) await setImmediate();
    if (line) visit(line, number);
  }
}
