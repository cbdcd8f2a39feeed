import { metricsCsv } from '../../shared/metrics-row';
import type { Core } from '../core/core';
import type { Status } from '../status';
import type { Tasks } from '../tasks';
import { countCollaboration, countWork } from './count-events';
import { compact, keepDailyFiles } from './daily-files';
import { overviewOf } from './overview';
import { pointsOfToday } from './points';
import { Rows } from './rows';
import { Tallies } from './tallies';

/** Counts events as they are written, so that no read looks at the log. Nothing depends on it. */
export function createMetrics(core: Core, { status, tasks }: { status: Status; tasks: Tasks }): void {
  const { store, commands, clock, config } = core;
  const tallies = new Tallies(store);
  const rows = new Rows(core, tallies, tasks);
  countCollaboration(core, tallies, status);
  countWork(core, tallies);
  keepDailyFiles(core, tallies, rows);

  commands.read('metrics.rows', (input) => rows.of(input.by, rows.spanOf(input)));
  commands.read('metrics.export', (input) => {
    const span = rows.spanOf(input.date ? input : { until: rows.today, ...input });
    const days = [...new Set([span.since, span.until])].map(compact).join('-');
    return {
      filename: `metrics_${input.by === 'day' ? '' : `by_${input.by}_`}${days}.csv`,
      text: metricsCsv(rows.of(input.by, span)),
    };
  });
  commands.read('metrics.live', () => ({
    today: rows.ofDay(rows.today),
    points: pointsOfToday(store, clock.now()),
    coverageThreshold: config.current.coverage_threshold,
  }));
  commands.read('metrics.overview', (input) => overviewOf(core, tallies, tasks, rows.spanOf(input)));
}
