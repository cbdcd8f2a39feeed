import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Env } from '../../../core/environment';
import type { Launch } from '../engine';
import plugin from './plugin.js?raw';

/** OpenCode merges this over the person's own config. A `live` launch has a terminal, and takes orders. */
export async function configure(launch: Launch, live: boolean): Promise<Env> {
  const { agent, dir, forbids } = launch;
  const [role, script, file] = [join(dir, 'role.md'), join(dir, 'bullpen.js'), join(dir, 'opencode.json')];
  const servers = Object.entries(launch.mcpServers).map(([name, server]) => [
    name,
    'url' in server
      ? { type: 'remote', ...server }
      : { type: 'local', command: server.command, environment: server.env },
  ]);
  const mode = agent.permission_mode;
  const config = JSON.stringify({
    $schema: 'https://opencode.ai/config.json',
    model: agent.model,
    instructions: [role],
    plugin: [[pathToFileURL(script).href, { url: launch.hook.url, live }]],
    mcp: {
      ...Object.fromEntries(servers),
      team: { type: 'remote', url: launch.mcpUrl, oauth: false, headers: { Authorization: 'Bearer {env:TEAM_TOKEN}' } },
    },
    permission: {
      ...(mode && { edit: mode, bash: mode, webfetch: mode }),
      ...(forbids.shell && { bash: 'deny' }),
      ...(forbids.network && { webfetch: 'deny', websearch: 'deny' }),
      'team_*': 'allow',
    },
  });
  await Promise.all([writeFile(role, launch.prompt), writeFile(script, plugin), writeFile(file, config)]);
  // Inline config outranks a project's own, but the person may be using that variable already.
  return launch.env.OPENCODE_CONFIG_CONTENT ? { OPENCODE_CONFIG: file } : { OPENCODE_CONFIG_CONTENT: config };
}
