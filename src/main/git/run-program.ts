import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Env } from '../core/environment';
import { hideTokens } from '../core/log';
import type { Terminals } from '../terminals';
import { processEnv } from './run-git';

const KEPT_CHARS = 200_000;
const LAST_LINES = 60;
const LAST_CHARS = 6000;
/** How long the pipes get to drain once the processes that wrote to them are gone. */
const DRAIN_MS = 2000;

interface Program {
  name: string;
  /** A shell line, or a program and its arguments. */
  run: string | readonly [string, ...string[]];
  cwd: string;
  env?: Env;
  input?: string;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface Outcome {
  passed: boolean;
  /** Null where a signal ended it. */
  code: number | null;
  /** The end of what it printed, as plain text. */
  output: string;
}

/** Runs one of the project's own programs and leaves none of its processes behind. It throws only when aborted. */
export type RunProgram = (program: Program) => Promise<Outcome>;

export function lastLines(output: string): string {
  return output.trimEnd().slice(-LAST_CHARS).split('\n').slice(-LAST_LINES).join('\n').toWellFormed();
}

export function createRunProgram(core: Core, terminals: Pick<Terminals, 'newTree'>): RunProgram {
  const { config, clock, life, log } = core;
  return async ({ name, run, cwd, env, input, timeoutSeconds, signal }) => {
    config.requireTrust();
    const over = signal ? AbortSignal.any([signal, life.stopping]) : life.stopping;
    over.throwIfAborted();
    const tree = terminals.newTree();
    const options = {
      cwd,
      env: { ...processEnv(core, name), ...env, ...tree.env },
      detached: process.platform !== 'win32',
    };
    const child =
      typeof run === 'string' ? spawn(run, { ...options, shell: true }) : spawn(run[0], run.slice(1), options);
    if (child.pid) tree.track(child.pid);
    // A program need not read its input.
    child.stdin.on('error', () => undefined).end(input);

    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        if (output.length > 2 * KEPT_CHARS) output = output.slice(-KEPT_CHARS);
      });
    }
    let timedOut = false;
    const end = (): void => log.background(`ending ${name}`, tree.end());
    const cancelTimer = clock.after(timeoutSeconds * 1000, () => {
      timedOut = true;
      end();
    });
    over.addEventListener('abort', end);
    const drained = new Promise((resolve) => child.once('close', resolve));
    const ending = await once(child, 'exit').then(
      ([code, killedBy]) => (code === 0 ? '' : `Ended with ${killedBy ?? `exit code ${code}`}.`),
      messageOf,
    );
    cancelTimer();
    over.removeEventListener('abort', end);
    await tree.end();
    await Promise.race([drained, once(AbortSignal.timeout(DRAIN_MS), 'abort')]);
    over.throwIfAborted();

    const why = timedOut ? `Ended after its time limit of ${timeoutSeconds} s.` : ending;
    const text = hideTokens(stripVTControlCharacters(output.slice(-KEPT_CHARS))).trimEnd();
    return { passed: !why, code: child.exitCode, output: [text, why].filter(Boolean).join('\n').toWellFormed() };
  };
}
