import { dayOf, hourOf } from '../../shared/days';
import type { Grouping } from '../../shared/metrics-row';
import type { Store } from '../store/store';

export type Scope = Grouping | 'item';

/** An agent's changes to the status are tallied under this prefix and its name. */
export const CHANGES_BY = 'changes:';

export type TallyName =
  | `${typeof CHANGES_BY}${string}`
  | `status_${'writes' | 'conflicts'}`
  | `lock_${'requests' | 'conflicts'}`
  | `tasks_${'done' | 'failed'}`
  | `coverage_${'measured' | 'reported'}`
  | `reviews${'' | '_first' | '_first_passed' | '_passed' | '_score'}`
  | 'messages'
  | 'retries'
  | 'violations'
  | 'tokens'
  | 'unpriced_tokens'
  | 'cost'
  | 'team_size'
  | 'touched';

/** One bucket's tallies. One that is absent has no data, which is not the same as 0. */
export type Counts = Partial<Record<TallyName, number>>;

export interface Bucket {
  day: string;
  key: string;
  counts: Counts;
}

/** When something happened, and whose it was. */
export interface Occasion {
  at: number;
  agent?: string | null;
  task?: string | null;
}

const UPSERT = 'INSERT INTO metric_tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET value =';
const ADD = `${UPSERT} value + excluded.value`;
const SET = `${UPSERT} excluded.value`;

interface Entry {
  sql: string;
  row: [scope: Scope, day: string, key: string, name: TallyName];
  value: number;
}

/** Tallies are stored at the end of their transaction, once for all its writes. A read inside it sees none of them. */
export class Tallies {
  private readonly owed: Entry[] = [];

  constructor(private readonly store: Store) {
    store.beforeEachCommit(() => this.settle());
  }

  /** A write: adds to the day, the hour, the agent and the task. */
  add(occasion: Occasion, name: TallyName, amount = 1): void {
    const day = dayOf(occasion.at);
    for (const [scope, key] of keysOf(occasion)) this.addTo(scope, day, key, name, amount);
  }

  /** A write: replaces a figure of which only the last counts. */
  set(occasion: Occasion, name: TallyName, value: number): void {
    const day = dayOf(occasion.at);
    for (const [scope, key] of keysOf(occasion)) this.setIn(scope, day, key, name, value);
  }

  addTo(scope: Scope, day: string, key: string, name: TallyName, amount: number): void {
    this.owe({ sql: ADD, row: [scope, day, key, name], value: amount });
  }

  setIn(scope: Scope, day: string, key: string, name: TallyName, value: number): void {
    this.owe({ sql: SET, row: [scope, day, key, name], value });
  }

  /** Each bucket of those days that has anything, by day and then key. */
  buckets(scope: Scope, since: string, until: string): Bucket[] {
    return this.store
      .sql<{ day: string; key: string; counts: string }>(
        `SELECT day, key, json_group_object(name, value) AS counts FROM metric_tallies
         WHERE scope = ? AND day BETWEEN ? AND ? GROUP BY day, key ORDER BY day, key`,
      )
      .all(scope, since, until)
      .map((row) => ({ ...row, counts: JSON.parse(row.counts) }));
  }

  ofDay(day: string): Counts {
    const select = `SELECT name, value FROM metric_tallies WHERE scope = 'day' AND day = ?`;
    return Object.fromEntries(this.store.sql<[TallyName, number]>(select).raw().all(day));
  }

  /** The sums over those days, by key. */
  totals(scope: Scope, since: string, until: string): Map<string, Counts> {
    const totals = new Map<string, Counts>();
    for (const { key, counts } of this.buckets(scope, since, until)) {
      const sum = totals.get(key) ?? {};
      for (const name of Object.keys(counts) as TallyName[]) sum[name] = (sum[name] ?? 0) + (counts[name] ?? 0);
      totals.set(key, sum);
    }
    return totals;
  }

  /** The days on which the hub ran, oldest first. */
  days(): string[] {
    return this.store
      .sql<{ day: string }>("SELECT DISTINCT day FROM metric_tallies WHERE scope = 'day' ORDER BY day")
      .all()
      .map(({ day }) => day);
  }

  private owe(entry: Entry): void {
    if (!Number.isFinite(entry.value)) throw new Error(`${entry.row.join(' ')} cannot be ${entry.value}`);
    this.owed.push(entry);
    this.store.ifUndone(() => this.owed.pop());
  }

  private settle(): void {
    for (const entries of Map.groupBy(this.owed.splice(0), ({ row }) => row.join('\n')).values()) {
      const { sql, row, value } = entries.at(-1) as Entry;
      this.store.sql(sql).run(...row, sql === ADD ? entries.reduce((sum, one) => sum + one.value, 0) : value);
    }
  }
}

function keysOf({ at, agent, task }: Occasion): [Scope, string][] {
  const keys: [Scope, string][] = [
    ['day', ''],
    ['hour', hourOf(at)],
  ];
  if (agent) keys.push(['agent', agent]);
  if (task) keys.push(['task', task]);
  return keys;
}
