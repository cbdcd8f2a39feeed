import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Refusal } from '../../../shared/refusal';
import { measureCoverage, percentIn } from '.';

/** How often each line of each file ran. */
type Hits = number[][];

const SEEDED = { seed: 4, numRuns: 40 };
const hits = fc.array(fc.array(fc.nat(3), { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 4 });
const count = (files: Hits) => ({ covered: files.flat().filter(Boolean).length, total: files.flat().length });
const percent = (files: Hits) => Math.round((count(files).covered / count(files).total) * 10_000) / 100;
const byLine = (file: number[], entry: (ran: number, line: number) => unknown) =>
  Object.fromEntries(file.map((ran, i) => [i, entry(ran, i + 1)]));

const WRITERS: Record<string, (files: Hits) => string> = {
  lcov: (files) =>
    files
      .map(
        (file, n) => `TN:\nSF:源 码/${n}.js\n${file.map((ran, i) => `DA:${i + 1},${ran}\n`).join('')}end_of_record\n`,
      )
      .join(''),
  cobertura(files) {
    const { covered, total } = count(files);
    const root = `<coverage line-rate="${(covered / total).toFixed(2)}" lines-covered="${covered}" lines-valid="${total}">`;
    return `<?xml version="1.0" ?>\n<!DOCTYPE coverage SYSTEM "coverage-04.dtd">\n${root}\n<packages/>\n</coverage>\n`;
  },
  istanbul(files) {
    const entry = (file: number[]) => ({
      statementMap: byLine(file, (_, line) => ({ start: { line } })),
      s: byLine(file, (ran) => ran),
    });
    return JSON.stringify(Object.fromEntries(files.map((file, n) => [`/源码/${n}.js`, entry(file)])), null, 1);
  },
  'istanbul summary': (files) => JSON.stringify({ total: { lines: count(files) } }, null, 1),
  'coverage.py': (files) =>
    JSON.stringify({ files: {}, totals: { covered_lines: count(files).covered, num_statements: count(files).total } }),
  go: (files) =>
    `mode: count\n${files.flatMap((file, n) => file.map((ran, i) => `m/源 ${n}.go:${i + 1}.1,${i + 1}.9 1 ${ran}\n`)).join('')}`,
};

describe.each(Object.entries(WRITERS))('%s', (_name, write) => {
  it('gives the share of lines that ran', () =>
    fc.assert(
      fc.asyncProperty(hits, async (files) => (await percentIn(write(files))) === percent(files)),
      SEEDED,
    ));

  it('gives the same with a BOM, CRLF and blank lines', async () => {
    const dir = mkdtempSync(join(tmpdir(), 'bullpen-'));
    onTestFinished(() => rmSync(dir, { recursive: true }));
    writeFileSync(join(dir, 'report'), `\ufeff\n${write([[1, 0, 2]])}`.replaceAll('\n', ' \r\n\r\n'));
    expect(await measureCoverage(dir, 'report')).toEqual({ coverage: 66.67, coverageProblem: null });
  });

  it('gives a percentage or a reason for any damage', () =>
    fc.assert(
      fc.asyncProperty(hits, fc.nat(), fc.nat(20), fc.string(), async (files, where, length, noise) => {
        const text = write(files);
        const at = where % text.length;
        const result = await percentIn(text.slice(0, at) + noise + text.slice(at + length)).catch((error) => error);
        return result instanceof Refusal || (result >= 0 && result <= 100);
      }),
      { ...SEEDED, numRuns: 200 },
    ));
});

it.each(['lcov', 'go'])('counts a line once in joined %s reports', async (format) => {
  expect(await percentIn(WRITERS[format]!([[1, 0, 0, 0]]) + WRITERS[format]!([[1, 1, 0, 0]]))).toBe(50);
});

it.each([
  ['', 'empty'],
  ['87%', 'not UTF-8 text in lcov'],
  ['SF:a\nDA:1,1\n', 'cut short'],
  ['SF:a\nDA:one,1\nend_of_record', 'line 2'],
  ['<coverage line-rate="0.5">', 'cut short'],
  ['<coverage lines-covered="9" lines-valid="3"/>', 'fit together'],
  ['<coverage generated="1"><project/></coverage>', 'not Cobertura'],
  ['{"totals":', 'not valid JSON'],
  ['{"name":"app"}', 'lacks the numbers'],
  ['mode: set\n', 'covers no lines'],
])('takes no figure from %j', async (text, why) => {
  await expect(percentIn(text)).rejects.toThrow(why);
});
