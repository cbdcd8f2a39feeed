import { dayOf, hourOf } from '../../shared/days';
import type { Grouping } from '../../shared/metrics-row';
import type { Store } from '../store/store';
import { rounded } from './figures';
import type { Occasion, Tallies } from './tallies';

/** A write. A task that is done, reopened and done again on one day counts once. */
export function recordFinish(store: Store, tallies: Tallies, occasion: Occasion, cycleMs: number | undefined): void {
  const { at, task, agent } = occasion;
  tallies.add(occasion, 'tasks_done');
  store
    .sql('INSERT OR REPLACE INTO metric_finishes VALUES (?, ?, ?, ?, ?, ?)')
    .run(task, dayOf(at), hourOf(at), agent, at, cycleMs);
}

/** A write. It leaves earlier days alone, since their files may already have been used. */
export function takeBackFinish(store: Store, tallies: Tallies, { task, at }: Occasion): void {
  const finish = store
    .sql<Occasion>('DELETE FROM metric_finishes WHERE task = ? AND day = ? RETURNING task, agent, at')
    .get(task, dayOf(at));
  if (finish) tallies.add(finish, 'tasks_done', -1);
}

export function medianCycleSeconds(store: Store, by: Grouping, day: string, key: string): number | null {
  const finishes = `FROM metric_finishes WHERE day = @day AND cycle_ms IS NOT NULL ${by === 'day' ? '' : `AND ${by} = @key`}`;
  const median = store
    .sql<{ ms: number | null }>(
      `WITH counted AS (SELECT count(*) AS n ${finishes})
       SELECT avg(cycle_ms) AS ms FROM (SELECT cycle_ms ${finishes} ORDER BY cycle_ms
         LIMIT 2 - (SELECT n FROM counted) % 2 OFFSET ((SELECT n FROM counted) - 1) / 2)`,
    )
    .get({ day, key })?.ms;
  return median == null ? null : rounded(median / 1000);
}
