import { z } from 'zod';
import { type MetricsRow, metricsCsv } from '../metrics-row';
import { table } from '../text';
import { command, returns } from './define';

/** The day's three figures as they stood at one moment. */
export interface MetricsPoint {
  at: number;
  entropy: number | null;
  coverage_percent: number | null;
  conflict_rate: number | null;
}

export interface LiveMetrics {
  today: MetricsRow;
  points: MetricsPoint[];
  coverageThreshold: number;
}

export interface Spending {
  tokens: number;
  costUsd: number | null;
}

export interface MetricsOverview {
  /** The whole span as one row. It has no median and no coverage. */
  total: MetricsRow;
  agents: ({ agent: string; changes: number; share: number | null } & Spending)[];
  /** The agent that made most of the changes, where that is far from an even share. */
  dominant: string | null;
  /** Daily entropy over the last seven days that had any. */
  week: { mean: number; deviation: number; days: number } | null;
  /** The costliest tasks, dearest first. */
  tasks: ({ task: string; title: string } & Spending)[];
  /** The latest reviews, oldest first. */
  reviews: { at: number; task: string; round: number; score: number; passed: boolean }[];
  /** Checklist items, the most often failed first. */
  items: { item: string; asked: number; passed: number }[];
}

const SHOWN_WIDE: readonly (keyof MetricsRow)[] = [
  'date',
  'hour',
  'agent',
  'task',
  'title',
  'entropy',
  'share',
  'coverage_percent',
  'conflict_rate',
  'messages',
  'tasks_done',
  'tasks_failed',
  'tokens',
  'cost_usd',
];

function printRows(rows: MetricsRow[]): string {
  const [first] = rows;
  if (!first) return 'Nothing happened on those days.';
  const show = (value: MetricsRow[keyof MetricsRow]): string | number =>
    typeof value === 'number' ? Number(value.toFixed(3)) : (value ?? '-');
  if (rows.length === 1) return table(Object.entries(first).map(([column, value]) => [column, show(value)]));
  const columns = SHOWN_WIDE.filter((column) => column in first);
  const cells = rows.map((row) => columns.map((column) => show(row[column])));
  return `${table([columns.map((column) => column.toUpperCase()), ...cells])}\n\n--csv and --json give every column.`;
}

const day = z.iso.date('must be a real day written YYYY-MM-DD, such as 2027-01-31');

const selection = {
  date: day.optional().describe('one day, YYYY-MM-DD; today by default'),
  since: day.optional().describe('the first day; by default the first on record'),
  until: day.optional().describe('the last day; today by default'),
  by: z.enum(['day', 'hour', 'agent', 'task']).default('day').describe('what each row is about'),
};

const CHARTED = ['status.', 'lock.', 'check.', 'usage.', 'config.', 'metrics.'];
/** Prefixes of the events that can change a row. */
export const MEASURED: readonly string[] = [
  ...CHARTED,
  'message.stored',
  'message.attempted',
  'task.',
  'review.',
  'violation.',
];

export const metricsCommands = {
  'metrics.rows': command({
    help: 'Show entropy, coverage, conflicts, work and cost for each day',
    kind: 'read',
    callers: 'anyone',
    input: selection,
    output: returns<MetricsRow[]>(),
    cli: {
      name: 'metrics',
      switches: { csv: 'print CSV' },
      print: (rows, { csv }) => (csv ? metricsCsv(rows) : printRows(rows)),
    },
    refreshOn: MEASURED,
  }),
  'metrics.export': command({
    help: 'Give the rows as a CSV file; with no dates, every day on record',
    kind: 'read',
    callers: 'person',
    input: selection,
    output: returns<{ filename: string; text: string }>(),
  }),
  'metrics.live': command({
    help: "Give today's figures, and how they moved through the day",
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<LiveMetrics>(),
    refreshOn: CHARTED,
  }),
  'metrics.overview': command({
    help: 'Give shares, cost and quality from a day until today',
    kind: 'read',
    callers: 'person',
    input: { since: day },
    output: returns<MetricsOverview>(),
    refreshOn: MEASURED,
  }),
};

export interface MetricsEvents {
  /** Local midnight has passed while the hub ran. */
  'metrics.day_began': { date: string };
}
