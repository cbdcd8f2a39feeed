import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { messageOf, Refusal } from '../../../../shared/refusal';
import { paragraphs } from '../../../../shared/text';
import type { Env } from '../../../core/environment';
import { readText } from '../../../core/read-text';
import { HOOK_TIMEOUT_SECONDS, type Launch } from '../engine';

const MAX_SETTINGS_BYTES = 1_000_000;

/** What each agent has of its own: the settings and memory with Bullpen's additions, and its conversations. */
const PRIVATE = new Set(['settings.json', 'GEMINI.md', 'tmp', 'history', 'projects.json']);

interface Settings {
  security?: Record<string, unknown>;
  [key: string]: unknown;
}

function readSettings(path: string): Settings {
  try {
    return JSON.parse(stripJsonComments(readText(path, MAX_SETTINGS_BYTES)?.trim() || '{}'));
  } catch (error) {
    throw new Refusal('invalid', `Gemini CLI's ${path} cannot be read: ${messageOf(error)}. Mend it, then restart.`);
  }
}

const isTable = (value: unknown): value is Settings => value?.constructor === Object;

/** Lists are joined and tables merged, so that the person's own hooks and servers stay. */
function merge(theirs: unknown, ours: unknown): unknown {
  if (Array.isArray(theirs) && Array.isArray(ours)) return [...theirs, ...ours];
  if (!isTable(theirs) || !isTable(ours)) return ours ?? theirs;
  return { ...theirs, ...Object.fromEntries(Object.keys(ours).map((key) => [key, merge(theirs[key], ours[key])])) };
}

function additions({ mcpUrl, mcpServers, hook, forbids }: Launch): Settings {
  const run = (command: string, timeout?: number): unknown => [
    { hooks: [{ name: 'bullpen', type: 'command', command, timeout }] },
  ];
  const events = ['SessionStart', 'BeforeAgent', 'AfterAgent', 'AfterTool', 'Notification'];
  const servers = Object.entries(mcpServers).map(([name, server]) => [
    name,
    'url' in server ? server : { ...server, command: server.command[0], args: server.command.slice(1) },
  ]);
  return {
    hooksConfig: { enabled: true },
    hooks: {
      ...Object.fromEntries(events.map((event) => [event, run(hook.command)])),
      BeforeTool: run(hook.closedCommand, HOOK_TIMEOUT_SECONDS * 1000),
    },
    mcpServers: {
      ...Object.fromEntries(servers),
      team: { httpUrl: mcpUrl, headers: { Authorization: 'Bearer $TEAM_TOKEN' }, trust: true },
    },
    security: { environmentVariableRedaction: { allowed: ['TEAM_TOKEN', 'TEAM_TASK'] } },
    tools: {
      exclude: [
        ...(forbids.shell ? ['run_shell_command'] : []),
        ...(forbids.network ? ['web_fetch', 'google_web_search'] : []),
      ],
    },
    // The title is the only sign of Esc, of an API error and of most dialogs.
    ui: { hideWindowTitle: false, dynamicWindowTitle: true, showStatusInTitle: false, escapePastedAtSymbols: true },
  };
}

async function link(from: string, to: string, name: string): Promise<void> {
  if (!existsSync(join(from, name))) return;
  await rm(join(to, name), { recursive: true, force: true });
  await symlink(join(from, name), join(to, name));
}

/**
 * Gemini CLI takes no settings for one launch, short of a file that root owns. So the agent gets a home of its own
 * that links to all of the person's, sign-in included, and holds a copy of their settings with ours added.
 */
export async function prepareHome(launch: Launch): Promise<Env> {
  const theirHome = launch.env.GEMINI_CLI_HOME || launch.env.HOME || homedir();
  const home = join(launch.dir, 'gemini');
  const [theirs, ours] = [join(theirHome, '.gemini'), join(home, '.gemini')];
  await mkdir(ours, { recursive: true, mode: 0o700 });
  for (const name of ['.agents', '.env']) await link(theirHome, home, name);
  for (const name of existsSync(theirs) ? await readdir(theirs) : []) {
    if (!PRIVATE.has(name)) await link(theirs, ours, name);
  }
  // A way to sign in that was chosen in the agent's terminal is saved in the copy alone.
  const chosen = { security: { auth: readSettings(join(ours, 'settings.json')).security?.auth } };
  const settings = [chosen, readSettings(join(theirs, 'settings.json')), additions(launch)].reduce(merge, {});
  await writeFile(join(ours, 'settings.json'), JSON.stringify(settings, null, 2), { mode: 0o600 });
  const memory = readText(join(theirs, 'GEMINI.md'), MAX_SETTINGS_BYTES);
  await writeFile(join(ours, 'GEMINI.md'), paragraphs(memory, launch.prompt));
  return {
    GEMINI_CLI_HOME: home,
    GEMINI_CLI_TRUSTED_FOLDERS_PATH: launch.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(theirs, 'trustedFolders.json'),
  };
}
