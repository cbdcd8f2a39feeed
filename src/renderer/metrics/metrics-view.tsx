import { ChevronDown, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { LiveMetrics } from '../../shared/api/metrics';
import { addDays, hourOf } from '../../shared/days';
import type { MetricsRow } from '../../shared/metrics-row';
import { setParams, useParams } from '../app/navigation';
import { useQuery } from '../hub';
import { Button, ErrorNote, formatDate, IconButton, Loading, Menu, MenuItem, NO_FIGURE, Page, Segmented } from '../ui';
import { bucketAxis } from './axis';
import { Costs, Quality, Shares } from './breakdowns';
import { exportCsv } from './export-csv';
import { RowsTable, Totals } from './figures';
import { MeasureChart } from './measure-chart';
import { measuresOf, runningSeries, type Series } from './measures';
import { Panel } from './panel';

const DAYS_IN = { today: 1, hours: 1, week: 7, month: 30 };
type Range = keyof typeof DAYS_IN;
const RANGES = Object.keys(DAYS_IN) as Range[];

const hasNews = (row: MetricsRow): boolean =>
  Object.entries(row).some(([column, value]) => typeof value === 'number' && value > 0 && column !== 'entropy_max');

/** Hours before and after the day's work would take most of a chart. */
function bucketSeries(all: MetricsRow[]): Series {
  const rows = all[0]?.hour ? all.slice(all.findIndex(hasNews), all.findLastIndex(hasNews) + 1) : all;
  const format = (at: number): string =>
    rows[0]?.hour ? hourOf(at) : formatDate(at, { month: 'short', day: 'numeric' });
  const points = rows.map(({ date, hour, entropy = null, coverage_percent = null, conflict_rate = null }) => ({
    at: Date.parse(`${date}T${hour ?? '00:00'}`),
    entropy,
    coverage_percent,
    conflict_rate,
  }));
  const places = points.map(({ at }) => at);
  return { points, axis: bucketAxis(places, format) };
}

function Charts({ live, series }: { live: LiveMetrics; series: Series }): ReactNode {
  const { t } = useTranslation();
  return measuresOf(t, live, series).map((measure) => {
    const value = live.today[measure.column];
    return (
      <Panel key={measure.id} title={t(`metrics.${measure.id}.name`)} meaning={t(`metrics.${measure.id}.meaning`)}>
        <p data-metric={measure.id} className="-mt-1 flex items-baseline gap-2 whitespace-nowrap tabular-nums">
          <span className="text-2xl font-semibold tracking-tight">
            {value == null ? NO_FIGURE : measure.format(value)}
          </span>
          <span className="truncate text-xs text-faint">
            {[value != null && measure.caption, series.axis.buckets && t('metrics.today')].filter(Boolean).join(' · ')}
          </span>
        </p>
        <div className="h-[clamp(8rem,21vh,20rem)]">
          <MeasureChart measure={measure} series={series} />
        </div>
      </Panel>
    );
  });
}

export function MetricsView(): ReactNode {
  const { t } = useTranslation();
  const params = useParams();
  const range = RANGES.find((name) => name === params.range) ?? 'today';
  const by = range === 'hours' ? 'hour' : 'day';
  const live = useQuery('metrics.live', {});
  // The hub's day, not this browser's, which may be in another time zone.
  const since = live.data && addDays(live.data.today.date, 1 - DAYS_IN[range]);
  const rows = useQuery('metrics.rows', since ? { since, by } : null, { keepPrevious: true });
  const overview = useQuery('metrics.overview', since ? { since } : null, { keepPrevious: true });
  const error = live.error ?? rows.error ?? overview.error;

  const actions = (
    <>
      <Segmented
        label={t('metrics.range.label')}
        value={range}
        onChange={(next) => setParams({ range: next })}
        options={RANGES.map((value) => ({ value, label: t(`metrics.range.${value}`) }))}
      />
      <div className="flex">
        <Button icon={Download} className="rounded-r-none" onClick={() => exportCsv({ since, by })}>
          {t('metrics.export')}
        </Button>
        <Menu
          trigger={
            <IconButton
              variant="secondary"
              icon={ChevronDown}
              label={t('metrics.more')}
              className="-ml-px rounded-l-none"
            />
          }
        >
          <MenuItem onSelect={() => exportCsv({ since, by: 'agent' })}>{t('metrics.exportAgents')}</MenuItem>
          <MenuItem onSelect={() => exportCsv({ since, by: 'task' })}>{t('metrics.exportTasks')}</MenuItem>
          <MenuItem onSelect={() => exportCsv({})}>{t('metrics.exportAll')}</MenuItem>
        </Menu>
      </div>
    </>
  );

  return (
    <Page title={t('metrics.title')} actions={actions} className="bg-sunken">
      <ErrorNote error={error} className="mx-3 mt-3" />
      {live.data && rows.data && overview.data ? (
        <div className="grid grid-cols-3 gap-3 p-3">
          <Charts live={live.data} series={range === 'today' ? runningSeries(live.data) : bucketSeries(rows.data)} />
          <Totals total={overview.data.total} />
          <Shares overview={overview.data} />
          <Costs overview={overview.data} />
          <Quality overview={overview.data} />
          {rows.data.some(hasNews) && <RowsTable rows={rows.data.filter(hasNews)} />}
        </div>
      ) : (
        !error && <Loading />
      )}
    </Page>
  );
}
