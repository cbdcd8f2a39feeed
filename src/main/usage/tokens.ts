import type { TokenUsage } from '../../shared/api/agents';
import type { TeamConfig } from '../../shared/config/team';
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
  /** A cost that comes by itself is for the tokens before it, though the next turn may have begun. */
  const lastTask = new Map<string, string | undefined>();

  store.within('agent.usage_reported', ({ data }) => {
    const { agent, input, output, cached, model = config.findAgent(agent)?.model } = data;
    const tokens = input + output + cached;
    const costUsd = costOf(config.current.prices, { ...data, model });
    if (tokens === 0 && !costUsd) return;
    if (tokens > 0 && !data.task) lastTask.set(agent, turns.taskOf(agent));
    const task = data.task ?? lastTask.get(agent);
    ledger.add(agent, task, { input, output, cached, costUsd, unpricedTokens: costUsd === null ? tokens : 0 });
    store.emit('usage.recorded', { agent, task: task ?? null, model, tokens, costUsd });
  });
}
