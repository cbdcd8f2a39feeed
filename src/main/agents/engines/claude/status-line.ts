import { join } from 'node:path';
import type { Launch } from '../engine';
import { peek } from '../peek';
import { configDir } from './account';

/** What Claude Code gives its status line. It is the one place where a session in a terminal tells its cost. */
export interface StatusInput {
  model?: { id?: string };
  cost?: { total_cost_usd?: number };
}

interface StatusLine {
  type: string;
  command?: string;
}

/** A status line that passes its input to the hub, and then shows the person's own. */
export async function statusLineOf({ env, cwd, hook }: Launch): Promise<StatusLine> {
  const files = [
    join(cwd, '.claude', 'settings.local.json'),
    join(cwd, '.claude', 'settings.json'),
    join(configDir(env), 'settings.json'),
  ];
  const settings = await Promise.all(files.map((file) => peek<{ statusLine: StatusLine }>(file)));
  const theirs = settings.find(({ statusLine }) => statusLine?.command)?.statusLine;
  const toHub = `${hook.command} >/dev/null`;
  const both = `input=$(cat); printf %s "$input" | ${toHub} & printf %s "$input" | {\n${theirs?.command}\n}`;
  return { ...theirs, type: 'command', command: theirs ? both : toHub };
}
