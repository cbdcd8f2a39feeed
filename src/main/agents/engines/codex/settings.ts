import { spawn } from 'node:child_process';
import { paragraphs } from '../../../../shared/text';
import type { Env } from '../../../core/environment';
import { launchable } from '../../../core/launchable';
import { eachLine } from '../each-line';
import { HOOK_TIMEOUT_SECONDS, type Launch } from '../engine';
import { parseLine } from '../follow-lines';
import { HELLO } from './app-server';
import { permissionLimits, type SandboxConfig, toolLimits } from './limits';

const PROBE_TIMEOUT_MS = 20_000;

type Settings = Record<string, unknown>;

interface Probed {
  /** The person's own `developer_instructions`, which ours would replace. */
  config?: SandboxConfig & { developer_instructions?: string };
  data?: { hooks: { key: string; currentHash: string; source: string }[] }[];
}

function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml)}]`;
  if (typeof value !== 'object' || !value) return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  return `{${Object.entries(value).map(([key, item]) => `${toml(key)}=${toml(item)}`)}}`;
}

export function flagsOf(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([key, value]) =>
    value === undefined ? [] : ['-c', `${key}=${toml(value)}`],
  );
}

/** Asks a short-lived app server what only Codex can work out. Gives what it has learnt when that fails. */
function probe({ program, cwd, env }: Launch, flags: string[]): Promise<Probed> {
  const child = spawn(...launchable(program, ['app-server', ...flags]), {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: PROBE_TIMEOUT_MS,
  });
  const questions = [
    { id: 0, method: 'initialize', params: HELLO },
    { method: 'initialized' },
    { id: 1, method: 'hooks/list', params: { cwds: [cwd] } },
    { id: 2, method: 'config/read', params: { cwd } },
  ];
  return new Promise((resolve) => {
    const probed: Probed = {};
    const open = new Set([1, 2]);
    const finish = (): void => resolve(probed);
    child.on('error', finish).on('close', finish);
    child.stdin.on('error', finish).write(questions.map((question) => `${JSON.stringify(question)}\n`).join(''));
    eachLine(child.stdout, (line) => {
      const answer = parseLine<{ id: number; result?: Probed }>(line);
      if (answer && open.delete(answer.id)) Object.assign(probed, answer.result);
      if (open.size === 0) child.stdin.end();
    });
  });
}

/** Values reach a server through variables, so that no key stands on a command line. */
function mcpSettings({ mcpUrl, mcpServers }: Launch): { settings: Settings; env: Env } {
  const env: Env = {};
  const settings: Settings = {
    'mcp_servers.team': { url: mcpUrl, bearer_token_env_var: 'TEAM_TOKEN', default_tools_approval_mode: 'approve' },
  };
  const variableFor = (value: string): string => {
    const name = `TEAM_MCP_HEADER_${Object.keys(env).length}`;
    env[name] = value;
    return name;
  };
  for (const [name, server] of Object.entries(mcpServers)) {
    if ('url' in server) {
      const headers = Object.entries(server.headers ?? {}).map(([header, value]) => [header, variableFor(value)]);
      settings[`mcp_servers.${name}`] = { url: server.url, env_http_headers: Object.fromEntries(headers) };
    } else {
      const [command, ...args] = server.command;
      Object.assign(env, server.env);
      settings[`mcp_servers.${name}`] = { command, args, env_vars: Object.keys(server.env ?? {}) };
    }
  }
  return { settings, env };
}

/** Everything that Bullpen adds to Codex, as flags of one launch. Nothing is written to the person's config. */
export async function configure(launch: Launch): Promise<{ flags: string[]; env: Env; theirs?: SandboxConfig }> {
  const { agent, hook } = launch;
  const run = (command: string, more = {}): unknown => [{ hooks: [{ type: 'command', command, ...more }] }];
  const hooks = flagsOf({
    'hooks.SessionStart': run(hook.command),
    'hooks.PreToolUse': run(hook.closedCommand, { timeout: HOOK_TIMEOUT_SECONDS }),
    'hooks.PostToolUse': run(hook.command),
  });
  const { config, data } = await probe(launch, hooks);
  // Codex runs a hook only if its hash is trusted. Ours are vouched for here; the person's keep their own standing.
  const ours = data?.[0]?.hooks.filter(({ source }) => source === 'sessionFlags') ?? [];
  const mcp = mcpSettings(launch);
  const flags = flagsOf({
    'hooks.state': Object.fromEntries(ours.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }])),
    developer_instructions: paragraphs(config?.developer_instructions, launch.prompt),
    model: agent.model,
    ...mcp.settings,
    ...toolLimits(launch),
    ...permissionLimits(launch),
  });
  return { flags: [...hooks, ...flags], env: mcp.env, theirs: config };
}
