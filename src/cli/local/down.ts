import { type Command, Option } from 'commander';
import { readHubAddress } from '../../main/core/project';
import { Refusal } from '../../shared/refusal';
import type { Context } from '../context';
import { isRunning } from '../hub-client';
import { until } from '../until';

const STOP_TIMEOUT_MS = 60_000;
/** A headless hub's process ends just after its hub, while the desktop app's may go on. */
const EXIT_TIMEOUT_MS = 300;

export function register(program: Command, context: Context): void {
  program
    .command('down')
    .description('Stop the hub and its agents')
    .addOption(new Option('--id <key>').hideHelp())
    .action(async () => {
      const { pid } = await context.call('hub.stop', {});
      const project = context.project();
      if (!(await until(() => readHubAddress(project)?.pid !== pid || !isRunning(pid), STOP_TIMEOUT_MS))) {
        throw new Refusal('timeout', `The hub (pid ${pid}) is still stopping. Killing it loses nothing.`);
      }
      await until(() => !isRunning(pid), EXIT_TIMEOUT_MS);
      context.print({ stopped: true, pid }, 'Stopped.');
    });
}
