import { existsSync, realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../../shared/refusal';

const MAX_COMPLETIONS = 50;

/** A path as people type or paste it: in quotes, or starting at `~`. A relative one starts at home. */
function expand(typed: string): string {
  return resolve(homedir(), typed.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=$|[/\\])/, '.'));
}

export function folderAt(typed: string): string {
  const path = expand(typed);
  if (!existsSync(path)) throw new Refusal('not_found', `There is no folder ${path}. Check the path, or create it.`);
  if (!statSync(path).isDirectory()) throw new Refusal('invalid', `${path} is a file. Choose the project's folder.`);
  return realpathSync(path);
}

export async function completeFolder(typed: string): Promise<string[]> {
  const path = expand(typed);
  const [parent, start] = /[/\\]$/.test(typed) ? [path, ''] : [dirname(path), basename(path).toLowerCase()];
  // A path that is half typed often names nothing yet.
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory() && entry.name.toLowerCase().startsWith(start))
    .filter(({ name }) => start !== '' || !name.startsWith('.'))
    .slice(0, MAX_COMPLETIONS)
    .map(({ name }) => join(parent, name));
}
