import { median } from './measure';
import { report } from './row';

export type Add = (name: string, ms: number) => void;

interface Pair {
  name: string;
  usual: number;
  large: number;
}

/** Ten times the work may take ten times as long, and no more. */
const row = (work: string, { usual, large }: Omit<Pair, 'name'>) =>
  report({ work, unit: 'ms', value: large, baseline: { name: 'usual size', value: usual }, target: { atMost: 10 } });

/** Times by name, at the usual size (side 0) and at ten times that (side 1). */
export class Growth {
  private readonly samples = new Map<string, [number[], number[]]>();

  constructor(
    readonly through: string,
    private readonly of: string,
  ) {}

  adder(side: number): Add {
    return (name, ms) => {
      if (!this.samples.has(name)) this.samples.set(name, [[], []]);
      this.samples.get(name)![side]!.push(ms);
    };
  }

  get pairs(): Pair[] {
    return [...this.samples].map(([name, [usual, large]]) => ({ name, usual: median(usual), large: median(large) }));
  }

  report(): void {
    const { pairs, through, of } = this;
    const middle = (size: 'usual' | 'large') => median(pairs.map((pair) => pair[size]));
    const slowest = pairs.toSorted((a, b) => b.large - a.large)[0]!;
    const steepest = pairs.toSorted((a, b) => b.large / b.usual - a.large / a.usual)[0]!;
    row(`${through}: the median of ${pairs.length} ${of}`, { usual: middle('usual'), large: middle('large') });
    row(`${through}: the slowest, \`${slowest.name}\``, slowest);
    row(`${through}: the one that grows most, \`${steepest.name}\``, steepest);
  }

  /** Lines of a table with tabs between its cells. */
  get lines(): string[] {
    return this.pairs.map(({ name, usual, large }) =>
      [this.through, name, ...[usual, large, large / usual].map((figure) => figure.toFixed(2))].join('\t'),
    );
  }
}
