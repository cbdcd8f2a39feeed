import { availableParallelism, cpus, loadavg } from 'node:os';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import type { Row } from './row';

const figure = (value: number) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

function cellsOf({ work, unit, value, baseline, target }: Row): string[] {
  const judged = baseline ? value / baseline.value : value;
  const suffix = baseline ? '×' : ` ${unit}`;
  const [sign, bound, met] = !target
    ? []
    : 'atMost' in target
      ? ['≤', target.atMost, judged <= target.atMost]
      : ['≥', target.atLeast, judged >= target.atLeast];
  return [
    work,
    `${figure(value)} ${unit}`,
    baseline ? `${baseline.name}: ${figure(baseline.value)} ${unit}` : '',
    baseline ? `${figure(judged)}×` : '',
    bound === undefined ? '' : `${sign} ${figure(bound)}${suffix}, ${met ? 'met' : '**missed**'}`,
  ];
}

/** Prints each file's rows as a Markdown table. */
export default class RowReporter implements Reporter {
  private readonly tables = new Map<string, Row[]>();
  private readonly loadAtStart = loadavg()[0]!;

  onTestEnd(test: TestCase, { annotations }: TestResult): void {
    const file = test.titlePath()[2]!;
    const rows = annotations.filter(({ type }) => type === 'row').map(({ description }) => JSON.parse(description!));
    if (rows.length) this.tables.set(file, [...(this.tables.get(file) ?? []), ...rows]);
  }

  onEnd(): void {
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
    console.log(`\nNode ${process.versions.node}, ${machine}, load ${figure(this.loadAtStart)} at the start`);
    for (const [file, rows] of this.tables) {
      const lines = [['Work', 'Bullpen', 'Baseline', 'Ratio', 'Target'], Array(5).fill('---'), ...rows.map(cellsOf)];
      console.log(`\n${file}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
    }
  }
}
