import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf } from '../../../shared/refusal';
import { Lines, malformed, sum, type Tally } from './tally';

const coveragePy = z.object({ totals: z.object({ covered_lines: z.number(), num_statements: z.number() }) });
const istanbulSummary = z.object({ total: z.object({ lines: z.object({ covered: z.number(), total: z.number() }) }) });
const istanbulFile = z.object({
  statementMap: z.record(z.string(), z.object({ start: z.object({ line: z.number() }) })),
  s: z.record(z.string(), z.number()),
});

const UNKNOWN = 'it is JSON, but lacks the numbers that Istanbul or coverage.py would write';

function parse(text: string): object {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw malformed(`it is not valid JSON (${messageOf(error)})`);
  }
}

/** As Istanbul counts: a line ran if any statement that starts on it did. */
function linesOf(entry: unknown): Tally {
  const file = istanbulFile.safeParse(entry).data;
  if (!file) throw malformed(UNKNOWN);
  const lines = new Lines();
  for (const [id, { start }] of Object.entries(file.statementMap)) lines.add(start.line, file.s[id] ?? 0);
  return lines.tally;
}

/** Reads coverage.py's JSON, and Istanbul's coverage-summary.json and coverage-final.json. */
export async function readJsonReport(text: string): Promise<Tally> {
  const report = parse(text);
  const totals = coveragePy.safeParse(report).data?.totals;
  if (totals) return { covered: totals.covered_lines, total: totals.num_statements };
  const summary = istanbulSummary.safeParse(report).data;
  if (summary) return summary.total.lines;
  const files: Tally[] = [];
  for (const entry of Object.values(report)) {
    files.push(linesOf(entry));
    await setImmediate();
  }
  return sum(files);
}
