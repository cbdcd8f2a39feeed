import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import type { Diagnosis, Finding } from '../../shared/api/doctor';
import { seconds } from '../../shared/api/runs';
import type { AgentConfig } from '../../shared/config/team';
import { oneLine } from '../../shared/text';
import { engineOf, findProgram } from '../agents/engines';
import type { Env } from '../core/environment';
import type { Project } from '../core/project';
import { examine, PING, PING_SECONDS } from './examine';

/** Asks the CLI alone, which tries the sign-in and the model but none of the team's hooks. */
async function askOnce(agent: AgentConfig, cwd: string | undefined, person: Env): Promise<Finding> {
  const engine = engineOf(agent);
  const about = engine.name;
  const env = { ...person, ...agent.env, TEAM_AGENT_ID: agent.name };
  const path = await findProgram(engine, env);
  const fix = 'Start the team with `team up`, and try again.';
  if (!path || !engine.program) return { about, level: 'warn', text: 'It can be tried only through a hub.', fix };
  const args = [...engine.program.oneShot, ...(agent.model ? ['--model', agent.model] : [])];
  const options = { cwd, env, extendEnv: false, input: PING, timeout: PING_SECONDS * 1000, reject: false, all: true };
  const { stdout, all = '', failed, timedOut, durationMs } = await execa(path, args, options);
  if (!failed && stdout.trim()) return { about, level: 'ok', text: `Its model answered in ${seconds(durationMs)}.` };
  const said = oneLine(stripVTControlCharacters(all).trim().slice(-400), 400);
  const text = timedOut ? `No answer in ${PING_SECONDS} s. ${said}` : `It failed: ${said}`;
  return { about, level: 'fail', text, fix: `Run \`${engine.program.name}\` in this folder, and check its sign-in.` };
}

export function examineWithoutHub(project: Project | undefined, env: Env, live: boolean): Promise<Diagnosis> {
  return examine({
    project,
    env,
    findings: [{ about: 'hub', level: 'ok', text: 'It is not running. `team up` starts it.' }],
    roundTrip: live ? ([agent]) => askOnce(agent, project?.root, env) : undefined,
  });
}
