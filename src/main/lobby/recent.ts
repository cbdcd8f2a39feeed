import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import type { LobbyView } from '../../shared/api/lobby';
import { isDemo } from '../demo/scratch';
import { remembered } from './user-files';

const MAX_RECENT = 12;

const file = remembered('recent.json', z.array(z.object({ root: z.string(), openedAt: z.number() })), []);

/** Newest first. A project on a disk that is away now is left out, and comes back with the disk. */
export function recentProjects(): LobbyView['recent'] {
  return file.read().flatMap((entry) => (existsSync(entry.root) ? [{ ...entry, name: basename(entry.root) }] : []));
}

export function forgetProject(root: string): void {
  file.write(file.read().filter((entry) => entry.root !== root));
}

export function rememberProject(root: string): void {
  if (isDemo(root)) return;
  const others = file.read().filter((entry) => entry.root !== root);
  file.write([{ root, openedAt: Date.now() }, ...others].slice(0, MAX_RECENT));
}
