import type { TFunction } from 'i18next';
import type { LiveMetrics, MetricsPoint } from '../../shared/api/metrics';
import { MINUTE_MS } from '../../shared/days';
import { formatDate, formatPercent } from '../ui';
import { type Axis, runningAxis } from './axis';

/** One of the three charts: today's figure, and what it is read against. */
export interface Measure {
  id: 'entropy' | 'coverage' | 'conflicts';
  column: Exclude<keyof MetricsPoint, 'at'>;
  format(value: number): string;
  caption: string;
  color: string;
  top: number;
  mark?: number;
}

export interface Series {
  points: MetricsPoint[];
  axis: Axis;
}

/** The conflict chart's scale is the first of these that holds its data, so that one conflict is no cliff. */
const CONFLICT_TOPS = [0.1, 0.2, 0.5, 1];

export function measuresOf(t: TFunction, { today, coverageThreshold }: LiveMetrics, { points }: Series): Measure[] {
  const highest = (column: Measure['column']): number => Math.max(0, ...points.map((point) => point[column] ?? 0));
  const max = today.entropy_max ?? 0;
  const below = (today.coverage_percent ?? 100) < coverageThreshold;
  const attempts = (today.status_writes ?? 0) + (today.lock_requests ?? 0);
  const conflicts = (today.status_conflicts ?? 0) + (today.lock_conflicts ?? 0);
  const against = t(below ? 'metrics.coverage.below' : 'metrics.coverage.against', { threshold: coverageThreshold });
  return [
    {
      id: 'entropy',
      column: 'entropy',
      format: (value) => value.toFixed(2),
      caption: t('metrics.entropy.against', { max: max.toFixed(2) }),
      color: 'var(--color-accent)',
      top: Math.max(max, highest('entropy'), 1),
      mark: max,
    },
    {
      id: 'coverage',
      column: 'coverage_percent',
      format: (value) => formatPercent(value / 100),
      caption: today.coverage_source === 'reported' ? t('metrics.coverage.reported') : against,
      color: below ? 'var(--color-warn)' : 'var(--color-ok)',
      top: 100,
      mark: coverageThreshold,
    },
    {
      id: 'conflicts',
      column: 'conflict_rate',
      format: formatPercent,
      caption: attempts > 0 ? t('metrics.conflicts.against', { conflicts, attempts }) : '',
      color: conflicts > 0 ? 'var(--color-danger)' : 'var(--color-ok)',
      top: CONFLICT_TOPS.find((top) => top >= highest('conflict_rate')) ?? 1,
    },
  ];
}

/** Today from its first figure on. The last one is held a little, so that even a single point draws a line. */
export function runningSeries({ points }: LiveMetrics): Series {
  const [first, last] = [points[0], points.at(-1)];
  const spanMs = first && last ? last.at - first.at : 0;
  const second = spanMs < 10 * MINUTE_MS ? '2-digit' : undefined;
  return {
    points: last ? [...points, { ...last, at: last.at + Math.max(spanMs / 12, 1000) }] : [],
    axis: runningAxis(first?.at ?? 0, last?.at ?? 0, (at) =>
      formatDate(at, { hour: '2-digit', minute: '2-digit', second }),
    ),
  };
}
