import type { MetricsRow } from '../../shared/metrics-row';
import { CHANGES_BY, type Counts } from './tallies';

/** Enough digits for any use, and none of floating point's noise. */
export function rounded(value: number): number {
  return Number(value.toFixed(6));
}

export function ratio(part: number | undefined, whole: number | undefined): number | null {
  return part !== undefined && whole ? rounded(part / whole) : null;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** How many status fields each agent changed. */
export function changesIn(counts: Counts): number[] {
  return Object.entries(counts).flatMap(([name, value]) => (name.startsWith(CHANGES_BY) && value ? [value] : []));
}

function entropyOf(changes: readonly number[]): number | null {
  const total = sum(changes);
  return total === 0 ? null : rounded(sum(changes.map((count) => (count / total) * Math.log2(total / count))));
}

/** The columns that follow from a bucket's tallies alone. */
export function figuresOf(counts: Counts): Omit<MetricsRow, 'date'> {
  const { status_writes = 0, status_conflicts = 0, lock_requests = 0, lock_conflicts = 0, reviews = 0 } = counts;
  const changes = changesIn(counts);
  const source = (['measured', 'reported'] as const).find((kind) => counts[`coverage_${kind}`] !== undefined);
  return {
    entropy: entropyOf(changes),
    coverage_percent: source ? counts[`coverage_${source}`] : null,
    coverage_source: source ?? null,
    conflict_rate: ratio(status_conflicts + lock_conflicts, status_writes + lock_requests),
    status_conflict_rate: ratio(status_conflicts, status_writes),
    status_writes,
    status_conflicts,
    status_changes: sum(changes),
    lock_conflict_rate: ratio(lock_conflicts, lock_requests),
    lock_requests,
    lock_conflicts,
    messages: counts.messages ?? 0,
    retries: counts.retries ?? 0,
    violations: counts.violations ?? 0,
    tasks_done: counts.tasks_done ?? 0,
    tasks_failed: counts.tasks_failed ?? 0,
    reviews,
    first_pass_review_rate: ratio(counts.reviews_first_passed ?? 0, counts.reviews_first),
    revision_rounds: reviews - (counts.reviews_first ?? 0),
    mean_review_score: ratio(counts.reviews_score, reviews),
    tokens: counts.tokens ?? 0,
    unpriced_tokens: counts.unpriced_tokens ?? 0,
    cost_usd: counts.cost === undefined ? null : rounded(counts.cost),
    cost_per_task_usd: ratio(counts.cost, counts.tasks_done),
  };
}
