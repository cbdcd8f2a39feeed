import type { Parsed } from '../../shared/api';
import { addDays, DAY_MS, dayOf } from '../../shared/days';
import { COLUMNS, type Grouping, type MetricsRow } from '../../shared/metrics-row';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Tasks } from '../tasks';
import { changesIn, figuresOf, ratio, rounded, sum } from './figures';
import { medianCycleSeconds } from './finishes';
import type { Bucket, Counts, Tallies } from './tallies';

const MAX_DAYS = 3660;
const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`);
const byKey = new Intl.Collator('en', { numeric: true });

export interface Span {
  since: string;
  until: string;
}

/** The rows that `team metrics`, the CSV files and the charts all show. */
export class Rows {
  constructor(
    private readonly core: Core,
    private readonly tallies: Tallies,
    private readonly tasks: Tasks,
  ) {}

  get today(): string {
    return dayOf(this.core.clock.now());
  }

  spanOf({ date, since, until }: Omit<Parsed<'metrics.rows'>, 'by'>): Span {
    if (date && (since || until)) throw new Refusal('invalid', 'Give either --date, or --since and --until.');
    const last = date ?? until ?? this.today;
    const onRecord = until && !since ? this.tallies.days().find((day) => day <= last) : undefined;
    const first = since ?? onRecord ?? last;
    if (first > last) throw new Refusal('invalid', `--since ${first} is after the last day asked for, ${last}.`);
    if (daysIn({ since: first, until: last }) > MAX_DAYS) {
      throw new Refusal('too_large', `That is more than ${MAX_DAYS} days. Ask for a shorter span.`);
    }
    return { since: first, until: last };
  }

  of(by: Grouping, span: Span): MetricsRow[] {
    const days = new Map(this.tallies.buckets('day', span.since, span.until).map(({ day, counts }) => [day, counts]));
    const found = Map.groupBy(this.tallies.buckets(by, span.since, span.until), ({ day }) => day);
    return Array.from({ length: daysIn(span) }, (_, index) => addDays(span.since, index)).flatMap((day) =>
      this.listed(by, day, found.get(day) ?? [], days.has(day)).map((bucket) =>
        this.row(by, bucket, days.get(day) ?? {}),
      ),
    );
  }

  ofDay(day: string): MetricsRow {
    const counts = this.tallies.ofDay(day);
    return this.row('day', { day, key: '', counts }, counts);
  }

  /** The day's buckets with the empty ones that deserve a row, and without names that are no task. */
  private listed(by: Grouping, day: string, found: Bucket[], hubRan: boolean): Bucket[] {
    if (by === 'task')
      return found.filter(({ key }) => this.tasks.find(key)).sort((a, b) => byKey.compare(a.key, b.key));
    const expected = { day: [''], hour: hubRan ? HOURS : [], agent: this.core.config.agents.map(({ name }) => name) }[
      by
    ];
    const keys = new Set([...expected, ...found.map(({ key }) => key)]);
    return [...keys].map((key) => found.find((bucket) => bucket.key === key) ?? { day, key, counts: {} });
  }

  private row(by: Grouping, { day, key, counts }: Bucket, wholeDay: Counts): MetricsRow {
    const figures = figuresOf(counts);
    const changes = changesIn(wholeDay);
    const task = by === 'task' ? this.tasks.find(key) : undefined;
    // Agents who left during the day still count, or entropy could pass its maximum.
    const agents = Math.max(wholeDay.team_size ?? this.core.config.agents.length, changes.length);
    const all: MetricsRow = {
      ...figures,
      date: day,
      hour: key,
      agent: key,
      task: task?.id,
      title: task?.title,
      share: ratio(figures.status_changes ?? 0, sum(changes)),
      entropy_max: rounded(Math.log2(agents)),
      median_cycle_seconds: counts.tasks_done ? medianCycleSeconds(this.core.store, by, day, key) : null,
    };
    return Object.fromEntries(COLUMNS[by].map((column) => [column, all[column]])) as MetricsRow;
  }
}

function daysIn({ since, until }: Span): number {
  return (Date.parse(until) - Date.parse(since)) / DAY_MS + 1;
}
