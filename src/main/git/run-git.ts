import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Env } from '../core/environment';

/** How many paths go on one command line. */
export const PATHS_AT_ONCE = 200;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** A hub started from a git hook would otherwise aim every command at that hook's repository and index. */
const AIMS_GIT = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

interface GitOptions {
  /** The project's root by default. */
  cwd?: string;
  input?: string;
  env?: Env;
  /** Exit codes that are an answer and no failure. */
  expect?: readonly number[];
}

/** Runs git with no hooks and gives its output without the last line break. An unexpected exit code is a refusal. */
export type RunGit = (args: readonly string[], options?: GitOptions) => Promise<string>;

/** The environment of git, its hooks, checks and set-up commands. */
export function processEnv({ environment, identity }: Core, name: string): Env {
  const env = Object.entries(environment.withToken(identity.processToken(name)));
  return { ...Object.fromEntries(env.filter(([key]) => !AIMS_GIT.test(key))), GIT_TERMINAL_PROMPT: '0' };
}

export function createRunGit(core: Core): RunGit {
  const settings = ['--no-optional-locks', '-c', `core.hooksPath=${devNull}`, '-c', 'core.quotePath=false'];
  return (args, { cwd = core.project.root, input, env, expect = [] } = {}) =>
    new Promise((resolve, reject) => {
      const options = { cwd, env: { ...processEnv(core, 'git'), ...env }, maxBuffer: MAX_OUTPUT_BYTES };
      const child = execFile('git', [...settings, ...args], options, (error, stdout, stderr) => {
        if (!error || expect.includes(Number(error.code))) return resolve(stdout.replace(/\n$/, ''));
        reject(new Refusal('failed', `git ${args[0]} failed in ${cwd}: ${stderr.trim() || error.message}`));
      });
      // Git may exit before it has read its input. Its exit code then tells why.
      child.stdin?.on('error', () => undefined).end(input);
    });
}

/** Splits the output of a command that was given `-z`. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** The input of a command that was given `-z`. */
export function joined(items: readonly string[]): string {
  return items.map((item) => `${item}\0`).join('');
}
