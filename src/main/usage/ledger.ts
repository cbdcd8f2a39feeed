import type { CapUse, Spent, UsageReport } from '../../shared/api/usage';
import { MEASURES, type Measure } from '../../shared/config/usage';
import { dayOf, MINUTE_MS } from '../../shared/days';
import type { Core } from '../core/core';

const SUMS = `total(turns) AS turns, total(ms) AS ms, total(input + output + cached) AS tokens, total(input) AS input,
  total(output) AS output, total(cached) AS cached, sum(cost) AS costUsd, total(unpriced) AS unpricedTokens`;
const NOTHING = { turns: 0, ms: 0, input: 0, output: 0, cached: 0, unpricedTokens: 0, costUsd: null };

/** What was used, and how that stands against the caps. With no task, a method is about today. */
export class Ledger {
  constructor(private readonly core: Core) {}

  /** A write: adds to today, and to the task if there is one. */
  add(agent: string, task: string | undefined, spent: Partial<Spent>): void {
    const insert = this.core.store.sql(
      `INSERT INTO usage_totals VALUES (@scope, @agent, @turns, @ms, @input, @output, @cached, @unpricedTokens, @costUsd)
       ON CONFLICT DO UPDATE SET turns = turns + @turns, ms = ms + @ms, input = input + @input, output = output + @output,
         cached = cached + @cached, unpriced = unpriced + @unpricedTokens, cost = coalesce(cost + @costUsd, cost, @costUsd)`,
    );
    for (const scope of new Set([this.scopeOf(), this.scopeOf(task)]))
      insert.run({ ...NOTHING, ...spent, scope, agent });
  }

  report(task?: string): UsageReport {
    const agents = this.core.store
      .sql<UsageReport['agents'][number]>(`SELECT agent, ${SUMS} FROM usage_totals WHERE scope = ? GROUP BY agent`)
      .all(this.scopeOf(task));
    return { total: this.total(task), agents, caps: this.caps(task) };
  }

  caps(task?: string): CapUse[] {
    const { store, config } = this.core;
    const { turns, tokens, ms, costUsd } = this.total(task);
    const used = { turns, tokens, minutes: ms / MINUTE_MS, usd: costUsd ?? 0 };
    const allowed = new Map(
      store
        .sql<[Measure, number]>('SELECT measure, used FROM usage_allowances WHERE scope = ?')
        .raw()
        .all(this.scopeOf(task)),
    );
    return MEASURES.flatMap((measure) => {
      const cap = config.current.caps[task ? 'task' : 'day'][measure];
      return cap ? { measure, used: used[measure], limit: cap + (allowed.get(measure) ?? 0) } : [];
    });
  }

  /** Turns come last, since that cap alone lets a running turn finish. */
  reached(task?: string): CapUse[] {
    return this.caps(task)
      .filter(({ used, limit }) => used >= limit)
      .reverse();
  }

  /** A write: each cap that is reached allows as much again. */
  allowMore(task?: string): void {
    const insert = this.core.store.sql('INSERT OR REPLACE INTO usage_allowances VALUES (?, ?, ?)');
    for (const { measure, used } of this.reached(task)) insert.run(this.scopeOf(task), measure, used);
  }

  private total(task?: string): Spent {
    return this.core.store.sql(`SELECT ${SUMS} FROM usage_totals WHERE scope = ?`).get(this.scopeOf(task)) as Spent;
  }

  private scopeOf(task?: string): string {
    return task ? `task:${task}` : `day:${dayOf(this.core.clock.now())}`;
  }
}
