import { fork } from 'node:child_process';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { HeadlessOptions, Started } from '../../main/server/run-headless';
import { Refusal, type WireError } from '../../shared/refusal';
import type { Context } from '../context';

interface Flags {
  headless?: boolean;
  detach?: boolean;
  port?: number;
  trust?: boolean;
  newSession?: boolean;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

/** Starts the hub as a process of its own, and returns once it serves. */
export function startDetached(appRoot: string, options: HeadlessOptions): Promise<Started> {
  const child = fork(join(appRoot, 'out/main/headless.js'), [JSON.stringify(options)], {
    cwd: options.root,
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.once('disconnect', () =>
      reject(new Refusal('failed', 'The hub ended as it started. Run it without --detach to see why.')),
    );
    child.once('message', (answer: Started | { error: WireError }) => {
      if ('error' in answer) reject(new Refusal(answer.error.code, answer.error.message, { details: answer.error }));
      else resolve(answer);
      child.disconnect();
      child.unref();
    });
  });
}

export function describeStart({ url, pid, link, untrusted }: Started): string {
  const lines = [`Bullpen serves ${url} (pid ${pid}). Sign in with this link, which works once:`, `  ${link}`];
  if (untrusted.length > 0) {
    lines.push(
      '',
      'team.yaml is untrusted, so nothing runs yet. It would run:',
      ...untrusted.map((line) => `  ${line}`),
      'Allow that with `team trust`.',
    );
  }
  return lines.join('\n');
}

export function register(program: Command, context: Context): void {
  program
    .command('up')
    .description("Start the project's hub and its agents")
    .option('--headless', 'open no window; serve the UI to a browser')
    .option('--detach', 'return once the hub serves')
    .option('--port <number>', 'by default the last one, or 8765, or else a free one; 0 picks a free one', parsePort)
    .option('--trust', 'trust the commands in team.yaml')
    .option('--new-session', "begin a new session, closing the last one's open work")
    .action(async ({ detach, port, trust, newSession }: Flags) => {
      context.requirePerson('start the hub');
      const options = { root: context.project().root, port, trust, newSession };
      const started = detach
        ? await startDetached(context.appRoot, options)
        : await (await import('../../main/server/run-headless')).runHeadless(options);
      context.print(started, describeStart(started));
    });
}
