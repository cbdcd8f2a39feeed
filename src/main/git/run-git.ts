import { devNull } from 'node:os';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Env } from '../core/environment';
import { GitLink } from './git-link';

/** How many paths go on one command line. */
export const PATHS_AT_ONCE = 200;
const NO_HOOKS = ['-c', `core.hooksPath=${devNull}`];
/** A hub started from a git hook would otherwise aim every command at that hook's repository and index. */
const AIMS_GIT = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

interface GitOptions {
  /** The project's root by default. */
  cwd?: string;
  input?: string;
  env?: Env;
  /** Exit codes that are an answer and no failure. */
  expect?: readonly number[];
  /** Leaves the project's hooks in force. */
  hooks?: boolean;
}

/** Runs git with no hooks and gives its output without the last line break. An unexpected exit code is a refusal. */
export type RunGit = (args: readonly string[], options?: GitOptions) => Promise<string>;

/** The environment of git, its hooks, checks and set-up commands. */
export function processEnv({ environment, identity }: Core, name: string): Env {
  const env = Object.entries(environment.withToken(identity.processToken(name)));
  return { ...Object.fromEntries(env.filter(([key]) => !AIMS_GIT.test(key))), GIT_TERMINAL_PROMPT: '0' };
}

export function createRunGit(core: Core): RunGit {
  const link = new GitLink(core);
  return async (args, { cwd = core.project.root, input, env, expect = [], hooks = false } = {}) => {
    const settings = ['--no-optional-locks', '-c', 'core.quotePath=false', ...(hooks ? [] : NO_HOOKS)];
    const request = { args: [...settings, ...args], cwd, env: { ...processEnv(core, 'git'), ...env }, input };
    const { code, stdout, complaint } = await link.exec(request);
    if (code === 0 || (code !== null && expect.includes(code))) return stdout.replace(/\n$/, '');
    throw new Refusal('failed', `git ${args[0]} failed in ${cwd}: ${complaint}`);
  };
}

/** Splits the output of a command that was given `-z`. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** The input of a command that was given `-z`. */
export function joined(items: readonly string[]): string {
  return items.map((item) => `${item}\0`).join('');
}
