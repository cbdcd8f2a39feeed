import { join } from 'node:path';
import { execa } from 'execa';
import { isRunning } from '../src/cli/hub-client';
import { findProject, readHubAddress } from '../src/main/core/project';
import { appRoot } from './repo';

export const teamScript = join(appRoot, 'bin', 'team.cjs');

interface Place {
  root: string;
  env: Record<string, string>;
}

export async function until(done: () => unknown, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; !(await done()); await new Promise((resolve) => setTimeout(resolve, 20))) {
    if (Date.now() > end) throw new Error(`Timed out waiting for ${done}`);
  }
}

/** The built `team` and hub as real processes, in a repository and with only its environment. */
export function teamIn({ root, env }: Place) {
  const run = (args: string[], more: { env?: Record<string, string>; cwd?: string; input?: string } = {}) =>
    execa(process.execPath, [teamScript, ...args], {
      cwd: more.cwd ?? root,
      env: { ...env, ...more.env },
      extendEnv: false,
      input: more.input ?? '',
      stripFinalNewline: false,
      reject: false,
    });
  const json = async (...args: string[]) => {
    const { stdout, stderr, exitCode } = await run([...args, '--json']);
    if (exitCode !== 0) throw new Error(`team ${args.join(' ')} exited ${exitCode}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  };
  const address = () => readHubAddress(findProject(root)!);
  /** Posts to `/api`, as the person unless a token is given. A refusal is thrown, with its code. */
  const api = async (command: string, input: object = {}, token?: string): Promise<any> => {
    const hub = address()!;
    const response = await fetch(`${hub.url}/api/${command}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token ?? hub.token}` },
      body: JSON.stringify(input),
    });
    const body: any = await response.json();
    if (!response.ok) throw Object.assign(new Error(body.error.message), body.error);
    return body;
  };
  return {
    /** Runs `team` and gives stdout, stderr and exitCode, whatever they are. */
    run,
    /** Runs `team … --json`, and throws unless it exits 0. */
    json,
    api,
    address,
    /** Starts the hub, on a free port unless flags are given. Gives url, pid and link. */
    up: (...flags: string[]) =>
      json('up', '--headless', '--detach', '--trust', ...(flags.length ? flags : ['--port', '0'])),
    /** Stops the hub if it runs. */
    down: () => run(['down']),
    /** `kill -9` of the hub alone. */
    async kill() {
      const { pid, url } = address()!;
      process.kill(pid, 'SIGKILL');
      await until(async () => !isRunning(pid) || !(await fetch(`${url}/status`).catch(() => undefined)));
    },
  };
}

export type Team = ReturnType<typeof teamIn>;
