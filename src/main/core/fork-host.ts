import { type ChildProcess, fork } from 'node:child_process';
import { basename, join } from 'node:path';
import type { Core } from './core';
import { keysAsVariables } from './log';

/** A helper makes only short-lived garbage, for which V8 would otherwise keep 70 to 130 MB more. */
const SMALL_NURSERY = '--max-semi-space-size=4';

/** Starts a helper process of the hub's own. `entry` names its file under src/main, without the extension. */
export function forkHost({ appRoot, log }: Pick<Core, 'appRoot' | 'log'>, entry: string): ChildProcess {
  const fromSource = import.meta.env.MODE === 'test';
  const host = fork(join(appRoot, fromSource ? `src/main/${entry}.ts` : `out/main/${basename(entry)}.js`), {
    execArgv: [SMALL_NURSERY, ...(fromSource ? ['--experimental-strip-types', '--no-warnings'] : [])],
    env: { ...process.env, ...keysAsVariables(), ELECTRON_RUN_AS_NODE: '1', NODE_EXTRA_CA_CERTS: undefined },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    // Out of reach of the Ctrl-C that stops the hub, so that it lives to finish its work.
    detached: true,
  });
  host.stderr?.on('data', (text) => log.error(entry, text));
  return host.on('error', (error) => log.error(entry, error));
}
