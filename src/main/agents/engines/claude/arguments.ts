import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, type Launch } from '../engine';

const HTTP_HOOKS = [
  'UserPromptSubmit',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'Stop',
  'StopFailure',
  'SubagentStop',
];

function settingsOf({ hook, forbids }: Launch): object {
  const headers = { Authorization: 'Bearer $TEAM_TOKEN' };
  const http = (event: string): object[] => {
    const timeout = event === 'PermissionRequest' ? HOOK_TIMEOUT_SECONDS : undefined;
    return [{ hooks: [{ type: 'http', url: hook.url, headers, allowedEnvVars: ['TEAM_TOKEN'], timeout }] }];
  };
  const shell = (command: string, timeout?: number): object[] => [{ hooks: [{ type: 'command', command, timeout }] }];
  return {
    permissions: {
      allow: ['mcp__team'],
      deny: [...(forbids.shell ? ['Bash', 'PowerShell'] : []), ...(forbids.network ? ['WebFetch', 'WebSearch'] : [])],
    },
    crossSessionInbound: 'accept',
    hooks: {
      ...Object.fromEntries(HTTP_HOOKS.map((event) => [event, http(event)])),
      // SessionStart takes no http hook, and one on PreToolUse would let the tool run when the hub is down.
      SessionStart: shell(hook.command),
      PreToolUse: shell(hook.closedCommand, HOOK_TIMEOUT_SECONDS),
    },
  };
}

function serversOf({ mcpUrl, mcpServers }: Launch): object {
  const others = Object.entries(mcpServers).map(([name, server]) => [
    name,
    'url' in server
      ? { type: 'http', ...server }
      : { command: server.command[0], args: server.command.slice(1), env: server.env },
  ]);
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it, which keeps the token out of the file
  const team = { type: 'http', url: mcpUrl, headers: { Authorization: 'Bearer ${TEAM_TOKEN}' }, alwaysLoad: true };
  return { mcpServers: { ...Object.fromEntries(others), team } };
}

/** Hooks, MCP and the role prompt as flags of one launch, so that none of the person's own settings is touched. */
export async function argumentsOf(launch: Launch, more: object = {}): Promise<string[]> {
  const { agent, dir, prompt } = launch;
  const file = async (flag: string, name: string, text: string): Promise<string[]> => {
    await writeFile(join(dir, name), text);
    return [flag, join(dir, name)];
  };
  return [
    ...(await file('--mcp-config', 'mcp.json', JSON.stringify(serversOf(launch)))),
    ...(await file('--settings', 'settings.json', JSON.stringify({ ...settingsOf(launch), ...more }))),
    ...(await file('--append-system-prompt-file', 'prompt.md', prompt)),
    ...(agent.model ? ['--model', agent.model] : []),
    ...(agent.permission_mode ? ['--permission-mode', agent.permission_mode] : []),
    ...(agent.args ?? []),
  ];
}
