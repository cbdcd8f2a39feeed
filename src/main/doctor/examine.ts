import { join } from 'node:path';
import type { Diagnosis, Finding } from '../../shared/api/doctor';
import type { AgentConfig, TeamConfig } from '../../shared/config/team';
import { MAX_SETTINGS_BYTES } from '../../shared/limits';
import { goesBy } from '../../shared/names';
import { messageOf } from '../../shared/refusal';
import { engineOf, engines, findCommand } from '../agents/engines';
import { parseTeamFile } from '../config/config';
import { untrustedIn } from '../config/trust';
import type { Env } from '../core/environment';
import type { Project } from '../core/project';
import { readText } from '../core/read-text';
import { findingsOn, reportOn, versionOf } from './programs';

export const PING = 'This is a test of the connection. Use no tool, and answer with the one word OK.';
export const PING_SECONDS = 60;

export interface Patient {
  project: Project | undefined;
  env: Env;
  /** What only a running hub, or its absence, can tell. */
  findings: Finding[];
  /** Sends one real message through one of these agents, which share an engine. */
  roundTrip?(agents: readonly [AgentConfig, ...AgentConfig[]]): Promise<Finding>;
}

function readTeam(project: Project | undefined): { config?: TeamConfig; trusted?: boolean; finding: Finding } {
  const about = 'team.yaml';
  try {
    const text = project && readText(join(project.teamDir, about), MAX_SETTINGS_BYTES);
    if (!project || text === undefined) {
      const fix = `Run \`team init\`${project ? '' : ' in a git repository'}.`;
      return { finding: { about, level: 'warn', text: 'This folder has no team.', fix } };
    }
    const { config } = parseTeamFile(text);
    const trusted = untrustedIn(project, config).length === 0;
    const finding: Finding = trusted
      ? { about, level: 'ok', text: 'It is valid and trusted.' }
      : {
          about,
          level: 'warn',
          text: 'Its commands are not trusted yet.',
          fix: 'Read it, then run `team up --trust`.',
        };
    return { config, trusted, finding };
  } catch (error) {
    return { finding: { about, level: 'fail', text: messageOf(error) } };
  }
}

/** The first that merges without a working folder. */
const OLDEST_GIT = '2.38';

async function onTools(env: Env): Promise<Finding[]> {
  const [git, tmux] = await Promise.all([versionOf('git', '--version', env), versionOf('tmux', '-V', env)]);
  return [
    git && (/\d+\.\d+/.exec(git)?.[0] ?? '').localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0
      ? { about: 'git', level: 'ok', text: git }
      : {
          about: 'git',
          level: 'fail',
          text: git || 'It is not installed.',
          fix: `Install git ${OLDEST_GIT} or later.`,
        },
    tmux
      ? { about: 'tmux', level: 'ok', text: tmux }
      : { about: 'tmux', level: 'warn', text: 'It is not installed. Only the tmux runtime needs it.' },
  ];
}

/** What an agent runs, where that is not simply its engine's CLI as the machine has it. */
function ownProgramOf(agent: AgentConfig): string | undefined {
  const { program } = engineOf(agent);
  return program ? agent.env?.[program.override] || (agent.env?.PATH && program.name) : agent.command?.[0];
}

/** An agent's own program is only looked for, since team.yaml may not be trusted. */
async function onCommand(agent: AgentConfig, root: string, env: Env): Promise<Finding[]> {
  const { name: about, engine, ready, env: own } = agent;
  const program = ownProgramOf(agent);
  if (!program) return [];
  if (!(await findCommand(program, root, own?.PATH ?? env.PATH))) {
    return [{ about, level: 'fail', text: `${program} is not installed.`, fix: 'Install it, or correct team.yaml.' }];
  }
  if (engine !== 'command' || ready) return [];
  const text = 'It has no `ready` pattern, so its mail waits until you type it in.';
  return [{ about, level: 'warn', text, fix: 'Set `ready` to a pattern that matches its prompt.' }];
}

/** A rule for nobody is legal, since agents come and go, but it is most often a misspelling. */
function onRules(config: TeamConfig | undefined, agents: readonly AgentConfig[]): Finding[] {
  const named = {
    routing: config?.routing.map(({ to }) => to),
    review: config?.review.flatMap(({ of, by }) => [of, by]),
    schedules: Object.values(config?.schedules ?? {}).map(({ to }) => to),
  };
  return Object.entries(named).flatMap(([about, names]) =>
    [...new Set(names)]
      .filter((name) => name && !agents.some((agent) => goesBy(agent, name)))
      .map((name) => ({ about, level: 'warn', text: `${name} is no agent or role.`, fix: 'Correct team.yaml.' })),
  );
}

export async function examine({ project, env, findings: known, roundTrip }: Patient): Promise<Diagnosis> {
  const { config, trusted, finding } = readTeam(project);
  const agents = Object.entries(config?.agents ?? {}).map(([name, agent]) => ({ ...agent, name }));
  const usesMachines = (name: string): boolean => agents.some((one) => one.name === name && !ownProgramOf(one));
  const [tools, commands, examined] = await Promise.all([
    onTools(env),
    Promise.all(agents.map((agent) => onCommand(agent, project?.root ?? '', env))),
    Promise.all(
      engines.map(async (engine) => {
        const report = await reportOn(engine, agents, env);
        const findings = findingsOn(engine, { ...report, agents: report.agents.filter(usesMachines) }, env);
        const [first, ...others] = agents.filter((agent) => agent.engine === engine.name);
        const works = engine.incoming && !findings.some(({ level }) => level === 'fail');
        if (roundTrip && first && trusted && works) findings.push(await roundTrip([first, ...others]));
        return { report, findings };
      }),
    ),
  ]);
  const findings = [
    ...tools,
    finding,
    ...onRules(config, agents),
    ...known,
    ...commands.flat(),
    ...examined.flatMap((one) => one.findings),
  ];
  if (roundTrip && !trusted)
    findings.push({ about: 'live', level: 'fail', text: 'A round trip needs a trusted team.' });
  const reports = examined.map(({ report }) => report).sort((a, b) => Number(!a.cli) - Number(!b.cli));
  return { ok: findings.every(({ level }) => level !== 'fail'), engines: reports, findings };
}
