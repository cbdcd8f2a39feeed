import { messageOf } from '../../../shared/refusal';
import type { Ending, Job, Parts } from '../parts';
import { gateFor, launchFor, promptFor, runAgent } from './agent-run';

/** One prompt to an Agent Client Protocol agent: the one given with the task, or else that of the owner's engine. */
export async function runAcp(parts: Parts, job: Job): Promise<Ending> {
  const { agents, config } = parts;
  const { run, signal } = job;
  const { name, engine, command = [], args = [] } = config.agent(run.agent ?? '');
  const words = engine === 'acp' ? [...command, ...args] : (agents.engineOf(name).acp ?? []);
  const [program, ...rest] = run.command ? ['sh', '-c', run.command] : words;
  const launch = await launchFor(parts, job, program);
  const { openSession } = await import('../../agents/engines/acp/session');
  return runAgent(parts, job, launch, { file: launch.program, args: rest }, async (child, hear) => {
    try {
      const session = await openSession(child, launch, {
        hear,
        gate: gateFor(parts, job),
        ask: (call, withdrawn) => agents.askPermission(name, call, AbortSignal.any([signal, withdrawn])),
      });
      await session.prompt(`${launch.prompt}\n\n${promptFor(parts, job)}`);
      return 0;
    } catch (error) {
      hear({ error: messageOf(error) });
      return child.exitCode ?? 1;
    }
  });
}
