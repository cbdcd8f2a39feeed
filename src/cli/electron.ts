import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const DOWNLOAD_TIMEOUT_MS = 600_000;

export function hasDisplay(): boolean {
  if (process.platform === 'linux') return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  return process.env.SSH_CONNECTION === undefined;
}

/** Electron's npm package. It is never loaded, since that would start a download. */
function packageFolder(appRoot: string): string | undefined {
  try {
    return dirname(createRequire(join(appRoot, 'package.json')).resolve('electron/package.json'));
  } catch {
    // An install may leave it out, as a server's would.
    return undefined;
  }
}

/** The Electron binary that this machine has already. The installed app's `team` is itself running on one. */
export function findElectron(appRoot: string): string | undefined {
  if (process.env.ELECTRON_EXEC_PATH) return process.env.ELECTRON_EXEC_PATH;
  if (process.versions.electron) return process.execPath;
  const folder = packageFolder(appRoot);
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8').trim());
  return existsSync(binary) ? binary : undefined;
}

/** Electron's package fetches its binary at first use, and not when it is installed. */
export function downloadElectron(appRoot: string): string | undefined {
  const folder = packageFolder(appRoot);
  if (!folder) return undefined;
  process.stderr.write('bullpen: fetching Electron, once\n');
  spawnSync(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS });
  return findElectron(appRoot);
}
