import { stringify } from 'csv-stringify/sync';
import { inert } from './text';

const STATUS_COLUMNS = ['status_conflict_rate', 'status_writes', 'status_conflicts', 'status_changes'] as const;

const WORK_COLUMNS = [
  'lock_conflict_rate',
  'lock_requests',
  'lock_conflicts',
  'messages',
  'retries',
  'violations',
  'tasks_done',
  'tasks_failed',
  'median_cycle_seconds',
  'reviews',
  'first_pass_review_rate',
  'revision_rounds',
  'mean_review_score',
  'tokens',
  'unpriced_tokens',
  'cost_usd',
  'cost_per_task_usd',
] as const;

const TEAM_COLUMNS = [
  'entropy',
  'entropy_max',
  'coverage_percent',
  'coverage_source',
  'conflict_rate',
  ...STATUS_COLUMNS,
  ...WORK_COLUMNS,
] as const;

/** The columns of each kind of row, in order. A status write belongs to no task, and coverage to no agent. */
export const COLUMNS = {
  day: ['date', ...TEAM_COLUMNS],
  hour: ['date', 'hour', ...TEAM_COLUMNS],
  agent: ['date', 'agent', 'share', 'conflict_rate', ...STATUS_COLUMNS, ...WORK_COLUMNS],
  task: ['date', 'task', 'title', 'coverage_percent', 'coverage_source', ...WORK_COLUMNS],
} as const;

export type Grouping = keyof typeof COLUMNS;
type TextColumn = 'date' | 'hour' | 'agent' | 'task' | 'title' | 'coverage_source';
type FigureColumn = Exclude<(typeof COLUMNS)[Grouping][number], TextColumn>;

export type MetricsRow = { date: string } & { [Column in TextColumn]?: string | null } & {
  [Column in FigureColumn]?: number | null;
};

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. */
export function metricsCsv(rows: readonly MetricsRow[]): string {
  return stringify([...rows], {
    bom: true,
    header: true,
    // Only a list of tasks can be empty.
    columns: rows[0] ? Object.keys(rows[0]) : COLUMNS.task,
    record_delimiter: '\r\n',
    escape_formulas: true,
    // Spreadsheets split on these too, depending on the locale.
    quoted_match: /[;\t\n]/,
    cast: { string: inert },
  });
}
