import { fork } from 'node:child_process';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { HeadlessOptions, Started } from '../../main/server/run-headless';
import { Refusal, type WireError } from '../../shared/refusal';
import type { Context } from '../context';
import { openDesktop } from '../window';

export interface StartFlags {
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
function startDetached(appRoot: string, options: HeadlessOptions): Promise<Started> {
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

/** Starts a project's hub: in the desktop app where there can be one, and otherwise for a browser. */
export async function startTeam(context: Context, root: string, flags: StartFlags): Promise<Started> {
  const { headless, detach, port, trust, newSession } = flags;
  if (!headless && (await openDesktop(context.appRoot, { project: root, port, trust, newSession }, detach))) {
    const { url, pid, session, epoch } = await context.call('hub.status', {});
    const { untrusted } = await context.call('config.get', {});
    return { url, pid, session, epoch, ...(await context.call('hub.link', {})), untrusted };
  }
  const options = { root, port, trust, newSession };
  if (detach) return startDetached(context.appRoot, options);
  return (await import('../../main/server/run-headless')).runHeadless(options);
}

export function withStartFlags(command: Command): Command {
  return command
    .option('--headless', 'open no window; serve the UI to a browser')
    .option('--detach', 'return once the hub serves')
    .option('--port <number>', 'by default the last one, or 8765, or else a free one; 0 picks a free one', parsePort)
    .addOption(new Option('--id <key>').hideHelp());
}

export function register(program: Command, context: Context): void {
  withStartFlags(program.command('up'))
    .description("Start the project's hub and its agents, and open its window")
    .option('--trust', 'trust the commands in team.yaml')
    .option('--new-session', "begin a new session, closing the last one's open work")
    .action(async (flags: StartFlags) => {
      context.requirePerson('start the hub');
      const started = await startTeam(context, context.project().root, flags);
      context.print(started, describeStart(started));
    });
}
