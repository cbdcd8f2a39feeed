import type { TokenUsage } from '../../shared/api/agents';
import type { TeamConfig } from '../../shared/config/team';
import { dayOf } from '../../shared/days';
import type { Parts } from './parts';
import type { Turns } from './turns';

const MILLION = 1_000_000;

/** The person's own price counts before the CLI's estimate. */
function costOf(
  prices: TeamConfig['prices'],
  { model = '', input, output, cached, costUsd }: TokenUsage,
): number | null {
  const [, price] =
    Object.entries(prices)
      .filter(([name]) => model.toLowerCase().includes(name.toLowerCase()))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  if (!price) return costUsd ?? null;
  return (input * price.input + output * price.output + cached * (price.cached ?? price.input)) / MILLION;
}

/** Counts each figure that a CLI reports, for its agent and for the task that it was spent on. */
export function countTokens({ store, config, ledger }: Parts, turns: Turns): void {
  /** Where each terminal's last tokens went. A cost that comes by itself is for those, though the next turn may have begun. */
  const latest = new Map<string, { task: string | undefined; day: string; unpriced: number } | undefined>();

  store.within('agent.usage_reported', ({ at, data }) => {
    const { agent, input, output, cached, model = config.findAgent(agent)?.model } = data;
    const tokens = input + output + cached;
    const costUsd = costOf(config.current.prices, { ...data, model });
    if (tokens === 0 && !costUsd) return;
    const [last, day] = [latest.get(agent), dayOf(at)];
    const task = data.task ?? (tokens > 0 ? turns.taskOf(agent) : last?.task);
    const waiting = last?.day === day && last.task === task ? last.unpriced : 0;
    const covers = Math.min(data.covers ?? 0, waiting);
    const unpricedTokens = costUsd === null ? tokens : -covers;
    if (!data.task) latest.set(agent, { task, day, unpriced: waiting + unpricedTokens });
    store.ifUndone(() => latest.set(agent, last));
    ledger.add(agent, task, { input, output, cached, costUsd, unpricedTokens });
    store.emit('usage.recorded', { agent, task: task ?? null, model, tokens, costUsd, covers });
  });
}
