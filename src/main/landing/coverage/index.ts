import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../../shared/refusal';
import { readCobertura } from './cobertura';
import { readGoProfile } from './go-profile';
import { readJsonReport } from './json-reports';
import { readLcov } from './lcov';
import { malformed, type Tally } from './tally';

const MAX_REPORT_BYTES = 128 * 1024 * 1024;

/** Each format is known by how it starts, whatever the file is called. */
const FORMATS: [RegExp, (text: string) => Promise<Tally>][] = [
  [/^\s*</, readCobertura],
  [/^\s*\{/, readJsonReport],
  [/^\s*mode:/i, readGoProfile],
  [/^[ \t]*(TN|SF):/im, readLcov],
];

/** A report's line coverage in percent, to two decimals. It refuses what gives no figure, and says why. */
export async function percentIn(text: string): Promise<number> {
  if (!/\S/.test(text)) throw malformed('it is empty');
  const read = FORMATS.find(([start]) => start.test(text))?.[1];
  if (!read) throw malformed('it is not UTF-8 text in lcov, Cobertura, Istanbul, coverage.py or Go format');
  const { covered, total } = await read(text);
  if (total === 0) throw malformed('it covers no lines');
  const share = covered / total;
  if (!(covered >= 0 && share >= 0 && share <= 1)) throw malformed('its totals are not numbers that fit together');
  return Math.round(share * 10_000) / 100;
}

export type Measured = { coverage: number | null; coverageProblem: string | null };

export async function measureCoverage(dir: string, report: string): Promise<Measured> {
  try {
    const stats = await stat(join(dir, report)).catch(() => undefined);
    if (!stats?.isFile()) throw malformed('the check did not write it');
    if (stats.size > MAX_REPORT_BYTES) throw malformed(`it is larger than ${MAX_REPORT_BYTES} bytes`);
    const text = new TextDecoder().decode(await readFile(join(dir, report)));
    return { coverage: await percentIn(text), coverageProblem: null };
  } catch (error) {
    return { coverage: null, coverageProblem: `No coverage from ${report}: ${messageOf(error)}.` };
  }
}
