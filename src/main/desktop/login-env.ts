import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { homedir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';

const TIMEOUT_MS = 10_000;
/** These describe the shell that was asked, and not the person's settings. */
const OF_THE_SHELL = /^(_|PWD|OLDPWD|SHLVL)$/;

/** What the shell prints between two marks, or undefined if it has not printed both in time. */
function ask(shell: string, env: NodeJS.ProcessEnv, timeoutMs: number): Promise<string | undefined> {
  const mark = randomUUID();
  const flags = /t?csh$/.test(shell) ? '-ic' : '-ilc';
  // In a group of its own, a start-up file that hangs can be ended with all that it started.
  const child = spawn(shell, [flags, `echo ${mark}; /usr/bin/env -0; echo ${mark}`], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return new Promise((resolve) => {
    let output = '';
    const timer = setTimeout(() => {
      if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid, 'SIGKILL');
      finish();
    }, timeoutMs);
    const finish = (answer?: string): void => {
      clearTimeout(timer);
      resolve(answer);
    };
    child.on('error', () => finish()).on('close', () => finish());
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      const parts = output.split(`${mark}\n`);
      if (parts.length > 2) finish(parts[1]);
    });
  });
}

/**
 * The environment of the person's login shell. An app that starts from the Dock or a launcher has not got it, and
 * so would miss every CLI that nvm, Homebrew or a line in a start-up file puts on PATH.
 */
export async function loginEnv(env: NodeJS.ProcessEnv, timeoutMs = TIMEOUT_MS): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32') return env;
  const answer = await ask(env.SHELL ?? userInfo().shell ?? '/bin/sh', env, timeoutMs);
  if (answer === undefined) {
    const usual = [join(env.HOME ?? homedir(), '.local', 'bin'), '/opt/homebrew/bin', '/usr/local/bin'];
    return { ...env, PATH: [env.PATH ?? [], usual].flat().join(delimiter) };
  }
  const pairs = answer.split('\0').map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1) ?? []);
  return { ...env, ...Object.fromEntries(pairs.filter(([name]) => name && !OF_THE_SHELL.test(name))) };
}
