import { asPattern, baseOf, basesDownTo, overlaps } from './patterns';

type Entry<Item> = readonly [pattern: string, item: Item];

/** Things filed by lock pattern. A search compares only the patterns whose base lies above or under its own. */
export class PatternIndex<Item> {
  private readonly at = new Map<string, Entry<Item>[]>();
  private readonly under = new Map<string, Entry<Item>[]>();

  constructor(entries: readonly Entry<Item>[]) {
    for (const entry of entries) {
      const own = baseOf(entry[0]);
      for (const base of basesDownTo(own)) {
        const filed = base === own ? this.at : this.under;
        filed.get(base)?.push(entry) ?? filed.set(base, [entry]);
      }
    }
  }

  static of(patterns: readonly string[]): PatternIndex<string> {
    return new PatternIndex(patterns.map((pattern) => [pattern, pattern]));
  }

  overlapping(pattern: string): Item[] {
    const own = baseOf(pattern);
    const near = [...basesDownTo(own).flatMap((base) => this.at.get(base) ?? []), ...(this.under.get(own) ?? [])];
    return near.filter(([other]) => overlaps(other, pattern)).map(([, item]) => item);
  }

  covering(path: string): Item | undefined {
    return this.overlapping(asPattern(path))[0];
  }
}
