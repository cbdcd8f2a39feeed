import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { MetricsRow } from '../../shared/metrics-row';
import { Card, formatCount, formatDuration, formatPercent, formatSpent, NO_FIGURE, Table } from '../ui';

type Format = (value: number, row: MetricsRow) => string;

const spent: Format = (value, row) => formatSpent(value, row.unpriced_tokens);

const FORMATS = {
  entropy: (value) => value.toFixed(2),
  coverage_percent: (value) => formatPercent(value / 100),
  conflict_rate: formatPercent,
  messages: formatCount,
  retries: formatCount,
  violations: formatCount,
  tasks_done: formatCount,
  tasks_failed: formatCount,
  median_cycle_seconds: (value) => formatDuration(value * 1000),
  first_pass_review_rate: formatPercent,
  revision_rounds: formatCount,
  tokens: formatCount,
  cost_usd: spent,
  cost_per_task_usd: spent,
} satisfies Partial<Record<keyof MetricsRow, Format>>;

type Figure = keyof typeof FORMATS;

function show(row: MetricsRow, column: Figure): string {
  const value = row[column];
  if (value == null) return NO_FIGURE;
  const format: Format = FORMATS[column];
  return format(value, row);
}

const TOTALS: Figure[] = [
  'tasks_done',
  'tasks_failed',
  'first_pass_review_rate',
  'revision_rounds',
  'violations',
  'tokens',
  'cost_usd',
  'cost_per_task_usd',
];

export function Totals({ total }: { total: MetricsRow }): ReactNode {
  const { t } = useTranslation();
  return (
    <Card className="col-span-full">
      <dl className="grid auto-cols-fr grid-flow-col divide-x py-2.5">
        {TOTALS.map((column) => (
          <div key={column} className="min-w-0 px-3">
            <dt className="truncate text-xs text-muted">{t(`metrics.column.${column}`)}</dt>
            <dd className="text-lg font-semibold tabular-nums">{show(total, column)}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

const LISTED = (Object.keys(FORMATS) as Figure[]).filter(
  (column) => column !== 'revision_rounds' && column !== 'cost_per_task_usd',
);

export function RowsTable({ rows }: { rows: MetricsRow[] }): ReactNode {
  const { t } = useTranslation();
  const when = ({ date, hour }: MetricsRow): string => (hour ? `${date} ${hour}` : date);
  return (
    <Card className="col-span-full overflow-x-auto xl:overflow-clip">
      <Table
        label={t('metrics.rows')}
        rows={rows.toReversed()}
        rowKey={when}
        columns={[
          { header: t('metrics.column.date'), cell: when, className: 'whitespace-nowrap tabular-nums' },
          ...LISTED.map((column) => ({
            header: t(`metrics.column.${column}`),
            numeric: true,
            cell: (row: MetricsRow) => (
              <span className={row[column] ? undefined : 'text-faint'}>{show(row, column)}</span>
            ),
          })),
        ]}
      />
    </Card>
  );
}
