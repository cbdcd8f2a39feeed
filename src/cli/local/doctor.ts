import type { Command } from 'commander';
import type { Env } from '../../main/core/environment';
import type { Diagnosis, EngineReport } from '../../shared/api/doctor';
import { EXIT_REFUSED } from '../../shared/cli-output';
import { table } from '../../shared/text';
import type { Context } from '../context';
import { currentProject, findHub } from '../hub-client';

function rowOf({ engine, cli, enforces, provesDelivery, runtimes, agents }: EngineReport): string[] {
  return [
    engine,
    cli ? (cli.version ?? (cli.path ? 'broken' : 'not installed')) : '-',
    enforces.join(', ') || (engine === 'acp' ? 'what it asks for' : 'nothing'),
    provesDelivery ? 'proved' : 'acknowledged',
    runtimes.join(', '),
    agents.join(', '),
  ];
}

function describe({ engines, findings }: Diagnosis): string {
  const lines = findings.map(
    ({ about, level, text, fix }) => `${level.padEnd(4)}  ${about}: ${text}${fix ? `\n      ${fix}` : ''}`,
  );
  const header = ['ENGINE', 'VERSION', 'CAN BE DENIED', 'DELIVERY', 'RUNTIMES', 'AGENTS'];
  return `${table([header, ...engines.map(rowOf)])}\n\n${lines.join('\n')}`;
}

export function register(program: Command, context: Context): void {
  program
    .command('doctor')
    .description('Say what is installed, what each engine can enforce, and what to fix')
    .option('--live', 'try one real round trip through each engine in use, on your own account')
    .action(async ({ live = false }: { live?: boolean }) => {
      context.requirePerson('run the doctor');
      const diagnosis = findHub()
        ? await context.call('doctor.check', { live })
        : await (await import('../../main/doctor/without-hub')).examineWithoutHub(
            currentProject(),
            process.env as Env,
            live,
          );
      context.print(diagnosis, describe(diagnosis));
      if (!diagnosis.ok) process.exitCode = EXIT_REFUSED;
    });
}
