import type { Spending } from '../../shared/api/metrics';
import type { Store } from '../store/store';
import type { Span } from './rows';

const MOST_TASKS = 10;
const DEAREST_FIRST = `ORDER BY cost DESC, tokens DESC LIMIT ${MOST_TASKS}`;

/** A write. */
export function addTaskCost(store: Store, task: string, day: string, { tokens, costUsd }: Spending): void {
  store
    .sql(
      `INSERT INTO metric_task_costs VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET day = excluded.day,
       tokens = tokens + excluded.tokens, cost = coalesce(cost + excluded.cost, cost, excluded.cost)`,
    )
    .run(task, day, tokens, costUsd);
}

/** The whole cost of the dearest tasks that last spent in the span. It reads only the top of each day. */
export function costliestTasks(store: Store, { since, until }: Span): ({ task: string } & Spending)[] {
  return store
    .sql<{ task: string } & Spending>(
      `WITH RECURSIVE days (one) AS (SELECT @since UNION ALL SELECT date(one, '+1 day') FROM days WHERE one < @until)
       SELECT task, tokens, cost AS costUsd FROM days CROSS JOIN metric_task_costs
       WHERE task IN (SELECT task FROM metric_task_costs WHERE day = one ${DEAREST_FIRST}) ${DEAREST_FIRST}`,
    )
    .all({ since, until });
}
