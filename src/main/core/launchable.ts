import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The last line of a shim that npm or pnpm wrote: its target, from the shim's own folder, and then the arguments. */
const TARGET = /"(?:%dp0%|%~dp0)\\([^"]+)"\s+%\*/;

/**
 * The file and arguments to spawn for a program. On Windows a CLI from npm is a `.cmd` shim, and cmd.exe would cut a
 * prompt at its first line and run what follows an `&`, so the shim's target is started directly.
 */
export function launchable(file: string, args: readonly string[]): [string, string[]] {
  const target = /\.cmd$/i.test(file) && TARGET.exec(readFileSync(file, 'utf8'))?.[1];
  if (!target) return [file, [...args]];
  const path = join(dirname(file), ...target.split('\\'));
  return /\.exe$/i.test(path) ? [path, [...args]] : ['node.exe', [path, ...args]];
}
