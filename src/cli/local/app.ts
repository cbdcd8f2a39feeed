import type { Command } from 'commander';
import type { Context } from '../context';
import { openDesktop } from '../window';
import { parsePort } from './up';

interface Flags {
  headless?: boolean;
  port?: number;
}

export function register(program: Command, context: Context): void {
  program
    .command('app')
    .description('Open Bullpen at its Welcome view, to choose a project or try the demo')
    .option('--headless', 'open no window; serve the UI to a browser')
    .option('--port <number>', 'for a browser: by default 8764, or else a free one', parsePort)
    .action(async ({ headless, port }: Flags) => {
      context.requirePerson('open the app');
      const { appRoot } = context;
      if (!headless && (await openDesktop(appRoot, {}))) return context.print({ window: true }, 'Bullpen is open.');
      const { serveLobby } = await import('../../main/lobby/serve-lobby');
      const { url, link } = await serveLobby({ appRoot, env: process.env }, port);
      context.print(
        { window: false, url, link, pid: process.pid },
        `Bullpen serves ${url}. Sign in with this link, which works once:\n  ${link}\nCtrl-C stops it and its teams.`,
      );
    });
}
