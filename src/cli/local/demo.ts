import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Language } from '../../shared/api/lobby';
import { Refusal } from '../../shared/refusal';
import type { Context } from '../context';
import { languageOption, systemLanguage } from './init';
import { describeStart, type StartFlags, startTeam, withStartFlags } from './up';

interface Flags extends StartFlags {
  language?: Language;
  fast?: boolean;
  wait?: boolean;
  timeout: number;
}

/** The script's last task, which depends on all the others. */
const LAST_TASK = 'T6';
const LOOK_MS = 200;

async function scriptEnds(context: Context, timeoutSeconds: number): Promise<void> {
  for (const end = Date.now() + timeoutSeconds * 1000; Date.now() < end; await setTimeout(LOOK_MS)) {
    if ((await context.call('task.list', { status: 'done' })).some(({ id }) => id === LAST_TASK)) return;
  }
  throw new Refusal(
    'timeout',
    `The demo in ${process.cwd()} has not ended. \`team board\` there shows where it stands.`,
  );
}

export function register(program: Command, context: Context): void {
  withStartFlags(program.command('demo'))
    .description('Watch a scripted team work on a scratch copy of a sample project; it needs no CLI or key')
    .addOption(languageOption('the script'))
    .option('--fast', 'leave out the pauses')
    .option('--wait', "print the day's CSV when the script ends, and then stop unless detached")
    .option('--timeout <seconds>', 'how long to wait', Number, 180)
    .action(async (flags: Flags) => {
      context.requirePerson('start the demo');
      const { createDemoProject } = await import('../../main/demo/scratch');
      const machine = { appRoot: context.appRoot, env: process.env };
      const { root } = await createDemoProject(machine, flags.language ?? systemLanguage(), flags.fast);
      process.chdir(root);
      const demo = { ...(await startTeam(context, root, { ...flags, trust: true })), root, scripted: true };
      const greeting = [
        `A scripted team is at work in ${root}. No model runs; its terminals, edits, locks, tests and figures are real.`,
        describeStart(demo),
        `In that folder, try \`team board\` and \`team metrics --csv\`. ${flags.detach ? '`team down`' : 'Ctrl-C'} stops it.`,
      ].join('\n\n');
      if (!flags.wait) return context.print(demo, greeting);

      process.stderr.write(`${greeting}\n\n`);
      try {
        await scriptEnds(context, flags.timeout);
        const { text: csv } = await context.call('metrics.export', {});
        context.print({ ...demo, csv }, csv.trim().replaceAll('\r\n', '\n'));
      } finally {
        if (!flags.detach) await context.call('hub.stop', {});
      }
    });
}
