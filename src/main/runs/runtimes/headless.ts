import { once } from 'node:events';
import { Refusal } from '../../../shared/refusal';
import { eachLine } from '../../agents/engines/each-line';
import type { Ending, Job, Parts } from '../parts';
import { launchFor, promptFor, runAgent } from './agent-run';

/** One shot of the owner's CLI. */
export async function runHeadless(parts: Parts, job: Job): Promise<Ending> {
  const launch = await launchFor(parts, job);
  const shot = await parts.agents.engineOf(launch.agent.name).headless?.(launch, promptFor(parts, job));
  if (!shot) throw new Refusal('invalid', `${launch.agent.name}'s engine no longer has a headless runtime.`);
  return runAgent(parts, job, launch, shot, async (child, hear) => {
    child.stdin.end(shot.stdin);
    eachLine(child.stdout, (line) => hear(shot.parse(line) ?? {}));
    return (await once(child, 'close'))[0];
  });
}
