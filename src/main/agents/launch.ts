import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { AgentConfig } from '../../shared/config/team';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { type Env, shellQuote } from '../core/environment';
import type { Below } from './below';
import { engineOf, findCommand, findProgram } from './engines';
import type { Launch } from './engines/engine';
import { promptOf } from './prompt';

export interface LaunchOptions {
  token: string;
  /** A private folder for the launch's files. By default, the agent's own. */
  dir?: string;
  model?: string;
  /** Runs in place of the engine's CLI. */
  program?: string;
}

export class NotInstalled extends Refusal {
  constructor(
    readonly program: string,
    readonly install: string | null,
  ) {
    super(
      'not_found',
      `${program} is not installed. ${install ? `Run \`${install}\`` : 'Install it'}, or choose another engine.`,
    );
  }
}

async function programOf(agent: AgentConfig, env: Env, root: string): Promise<string> {
  const engine = engineOf(agent);
  const [command = ''] = agent.command ?? [];
  const found = engine.program ? await findProgram(engine, env) : await findCommand(command, root, env.PATH);
  if (!found) throw new NotInstalled(engine.program?.name ?? command, engine.program?.install ?? null);
  return found;
}

/** Gathers what an engine needs. It refuses while team.yaml is untrusted, or the CLI is missing. */
export async function prepareLaunch(core: Core, below: Below, name: string, options: LaunchOptions): Promise<Launch> {
  const { config, environment, life, project } = core;
  config.requireTrust();
  const configured = config.agent(name);
  const agent = { ...configured, model: options.model ?? configured.model };

  const own = { ...environment.withToken(options.token), ...agent.env };
  const program = await programOf(
    options.program ? { ...agent, engine: 'command', command: [options.program] } : agent,
    own,
    project.root,
  );
  const checkout = await below.git.checkoutOf(agent.name);
  const dir = options.dir ?? join(project.dataDir, 'agents', agent.name);
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const hook = `${shellQuote(environment.team.shim)} hook`;
  const { shell, network } = below.status.rulesOf(agent.role);
  return {
    agent,
    program,
    dir,
    cwd: checkout.dir,
    env: { ...own, ...checkout.env, TEAM_TOKEN: options.token, TEAM_ROLE: agent.role, TEAM_AGENT_ID: agent.name },
    // Claude Code tells its model the folder only with a typed prompt.
    prompt: `${promptOf(core, below, agent)}\n\nWorking directory: ${checkout.dir}`,
    mcpUrl: `${life.url}/mcp`,
    mcpServers: agent.mcp ?? {},
    // Any other failure, such as a missing runtime, would let the tool run.
    hook: { url: `${life.url}/hook`, command: hook, closedCommand: `${hook} --closed || exit 2` },
    forbids: { shell: !shell, network: !network },
  };
}
