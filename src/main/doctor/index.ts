import { type AgentView, MAIL_WAITS } from '../../shared/api/agents';
import type { Finding } from '../../shared/api/doctor';
import { seconds } from '../../shared/api/runs';
import type { AgentConfig } from '../../shared/config/team';
import { messageOf } from '../../shared/refusal';
import type { Agents } from '../agents';
import type { Call } from '../core/commands';
import type { Core } from '../core/core';
import { examine, PING, PING_SECONDS } from './examine';

function onAgent({ name: about, state, problem }: AgentView): Finding[] {
  const fix = `See its terminal: \`team attach ${about}\`.`;
  if (problem?.kind === 'exited') return [{ about, level: 'fail', text: `It has exited: ${problem.detail}`, fix }];
  if (state !== 'needs_you' && state !== 'rate_limited') return [];
  return [{ about, level: 'warn', text: `It takes no mail, since ${MAIL_WAITS[state]}.`, fix }];
}

/** With a hub, the doctor sees the environment that the agents get, and a round trip is real mail. */
export function createDoctor(core: Core, { agents }: { agents: Agents }): void {
  const { commands, project, environment, life, clock, store } = core;

  const sendMail = async (
    them: readonly [AgentConfig, ...AgentConfig[]],
    { caller, signal }: Call,
  ): Promise<Finding> => {
    const { name, engine: about } = them.find((one) => agents.stateOf(one.name) === 'idle') ?? them[0];
    const began = clock.now();
    const failed = new AbortController();
    const unlisten = store.after('agent.turn_ended', ({ data }) => {
      if (data.agent === name && data.error && data.messages.length > 0) failed.abort(data.error);
    });
    try {
      const mail = { to: [name], text: PING, wait: 'processed' as const, timeout: PING_SECONDS };
      await commands.call('message.send', mail, {
        caller,
        signal: AbortSignal.any([failed.signal, signal ?? life.stopping]),
      });
      return { about, level: 'ok', text: `${name} got a message and answered in ${seconds(clock.now() - began)}.` };
    } catch (error) {
      const text = failed.signal.aborted ? `${name}'s turn ended early: ${failed.signal.reason}` : messageOf(error);
      return { about, level: 'fail', text, fix: `See its terminal: \`team attach ${name}\`.` };
    } finally {
      unlisten();
    }
  };

  const onHub = (): Finding => {
    const { trouble } = store.disk;
    if (trouble) return { about: 'hub', level: 'fail', text: trouble.title, fix: trouble.detail };
    return { about: 'hub', level: 'ok', text: `It serves ${life.url}.` };
  };

  commands.read('doctor.check', ({ live }, call) =>
    examine({
      project,
      env: { ...environment.person, PATH: environment.withToken('').PATH ?? '' },
      findings: [onHub(), ...agents.list().flatMap(onAgent)],
      roundTrip: live ? (them) => sendMail(them, call as Call) : undefined,
    }),
  );
}
