import type { MetricsPoint } from '../../shared/api/metrics';
import { dayOf, startOf } from '../../shared/days';
import type { Store } from '../store/store';
import { figuresOf } from './figures';
import type { Tallies } from './tallies';

const POINT_EVERY_MS = 1000;
const MOST_POINTS = 120;

/** Gives the write that notes where the day's three figures stand once its transaction's tallies are in. */
export function keepPoints(store: Store, tallies: Tallies): (at: number) => void {
  let due: number | undefined;
  store.beforeEachCommit(() => {
    const at = due;
    due = undefined;
    if (at === undefined) return;
    const { entropy, coverage_percent, conflict_rate } = figuresOf(tallies.ofDay(dayOf(at)));
    store
      .sql('INSERT OR REPLACE INTO metric_points VALUES (?, ?, ?, ?)')
      .run(at - (at % POINT_EVERY_MS), entropy, coverage_percent, conflict_rate);
  });
  return (at) => {
    due = at;
  };
}

/** A write. Only today's points are ever drawn. */
export function forgetPointsBefore(store: Store, day: string): void {
  store.sql('DELETE FROM metric_points WHERE at < ?').run(startOf(day));
}

/** Today's points, thinned evenly between the first and the last, so that a busy day costs no more to read. */
export function pointsOfToday(store: Store, now: number): MetricsPoint[] {
  return store
    .sql<MetricsPoint>(
      `WITH RECURSIVE
         span AS MATERIALIZED (SELECT
           (SELECT min(at) FROM metric_points WHERE at >= @midnight) AS first,
           (SELECT max(at) FROM metric_points WHERE at <= @now) AS last),
         steps (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM steps WHERE i < ${MOST_POINTS})
       SELECT * FROM metric_points WHERE at >= @midnight AND at IN (
         SELECT (SELECT max(at) FROM metric_points WHERE at <= first + (last - first) * i / ${MOST_POINTS})
         FROM span, steps)
       ORDER BY at`,
    )
    .all({ midnight: startOf(dayOf(now)), now });
}
