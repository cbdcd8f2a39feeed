import type { Run } from '../../shared/api/runs';
import { PERSON } from '../core/identity';
import type { Hub } from '../hub';
import { isAgentRun } from '../runs/follow-tasks';

/** The agents whose work would end with this hub, in their terminals or in the background. */
export async function cutShortBy({ agents, commands }: Hub): Promise<string[]> {
  const inTurn = agents.list().filter(({ state }) => state === 'working' || state === 'needs_you');
  const runs = (await commands.dispatch('runs.list', {}, { caller: PERSON })) as Run[];
  const running = runs.filter((run) => run.state === 'running' && isAgentRun(run));
  return [...new Set([...inTurn.map(({ name }) => name), ...running.map(({ agent, task }) => agent ?? task)])];
}
