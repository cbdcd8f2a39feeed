import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { Ledger } from './ledger';
import { CAP } from './notices';
import type { Below, Parts } from './parts';
import { Pauses } from './pauses';
import { Quotas } from './quotas';
import { countTokens } from './tokens';
import { Turns } from './turns';

/**
 * Tokens, cost, caps and quotas. It hears of work through `agent.usage_reported` and `agent.rate_limited`, and stops
 * it by holding an agent's mail and flagging its tasks as paused.
 */
export function createUsage(core: Core, below: Below): void {
  const { commands, attention, config, environment } = core;
  const { tasks, agents } = below;
  const ledger = new Ledger(core);
  const parts: Parts = { ...core, ...below, ledger };
  const turns = new Turns(parts);
  countTokens(parts, turns);
  const quotas = new Quotas(parts);
  const pauses = new Pauses(parts, turns, quotas);

  commands.read('usage.report', ({ task }) => ledger.report(task && tasks.get(task).id));

  commands.read('usage.accounts', () =>
    Promise.all(
      config.agents.map(async ({ name, env, model }) => ({
        agent: name,
        pause: pauses.of(name) ?? null,
        billing: (await agents.engineOf(name).billing?.({ ...environment.person, ...env }, model)) ?? null,
      })),
    ),
  );

  commands.write('usage.continue', (input) => {
    const { name: agent } = config.agent(input.agent);
    const pause = pauses.of(agent);
    if (!pause)
      throw new Refusal('conflict', `No cap or quota has paused ${agent}. \`team agent list\` shows its state.`);
    if (pause.kind === 'quota') quotas.set(agent, undefined);
    else ledger.allowMore(pause.task ?? undefined);
    pauses.review();
    return { agent };
  });

  attention.onAnswer(CAP, ({ task, title }, action) => {
    if (task && action === 'fail') tasks.fail(task, title);
    else ledger.allowMore(task);
    pauses.review();
  });
}
