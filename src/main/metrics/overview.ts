import type { MetricsOverview } from '../../shared/api/metrics';
import { addDays, startOf } from '../../shared/days';
import type { Core } from '../core/core';
import type { Store } from '../store/store';
import type { Tasks } from '../tasks';
import { figuresOf, ratio, rounded, sum } from './figures';
import type { Span } from './rows';
import type { Tallies } from './tallies';
import { costliestTasks } from './task-costs';

const MOST_REVIEWS = 60;
/** With fewer changes than this, whoever happened to start first would be named. */
const MIN_CHANGES_TO_DOMINATE = 10;

/** An agent dominates when its share is nearer to everything than to an even part. */
function dominantOf(agents: MetricsOverview['agents']): string | null {
  if (sum(agents.map(({ changes }) => changes)) < MIN_CHANGES_TO_DOMINATE) return null;
  return agents.find(({ share }) => (share ?? 0) > (1 + 1 / agents.length) / 2)?.agent ?? null;
}

function weekOf(tallies: Tallies, today: string): MetricsOverview['week'] {
  const values = tallies
    .buckets('day', addDays(today, -6), today)
    .flatMap(({ counts }) => figuresOf(counts).entropy ?? []);
  if (values.length === 0) return null;
  const mean = sum(values) / values.length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / values.length;
  return { mean: rounded(mean), deviation: rounded(Math.sqrt(variance)), days: values.length };
}

function latestReviews(store: Store, since: string): MetricsOverview['reviews'] {
  return store
    .sql<MetricsOverview['reviews'][number]>(
      'SELECT at, task, round, score, passed FROM metric_reviews ORDER BY seq DESC LIMIT ?',
    )
    .all(MOST_REVIEWS)
    .filter(({ at }) => at >= startOf(since))
    .map((review) => ({ ...review, passed: Boolean(review.passed) }))
    .reverse();
}

export function overviewOf({ store, config }: Core, tallies: Tallies, tasks: Tasks, span: Span): MetricsOverview {
  const { since, until } = span;
  const summed = figuresOf(tallies.totals('day', since, until).get('') ?? {});
  const byAgent = tallies.totals('agent', since, until);
  const agents = [...new Set([...config.agents.map(({ name }) => name), ...byAgent.keys()])].map((agent) => {
    const { status_changes, tokens, cost_usd } = figuresOf(byAgent.get(agent) ?? {});
    const changes = status_changes ?? 0;
    return {
      agent,
      changes,
      share: ratio(changes, summed.status_changes ?? 0),
      tokens: tokens ?? 0,
      costUsd: cost_usd ?? null,
    };
  });
  return {
    total: { ...summed, date: since, coverage_percent: null, coverage_source: null },
    agents,
    dominant: dominantOf(agents),
    week: weekOf(tallies, until),
    tasks: costliestTasks(store, span).map((row) => ({ ...row, title: tasks.find(row.task)?.title ?? '' })),
    reviews: latestReviews(store, since),
    items: [...tallies.totals('item', since, until)]
      .map(([item, { reviews = 0, reviews_passed = 0 }]) => ({ item, asked: reviews, passed: reviews_passed }))
      .sort((a, b) => a.passed / a.asked - b.passed / b.asked),
  };
}
