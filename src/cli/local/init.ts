import { type Command, Option } from 'commander';
import type { Initialized } from '../../main/setup/init';
import { LANGUAGES, type Language } from '../../shared/api/lobby';
import { ENGINES, type EngineName } from '../../shared/config/agents';
import { table } from '../../shared/text';
import type { Context } from '../context';

interface Flags {
  template: string;
  engine?: EngineName;
  language?: Language;
}

export function languageOption(what: string): Option {
  return new Option('--language <language>', `the language of ${what}; by default the system's`).choices(LANGUAGES);
}

export function systemLanguage(): Language {
  return Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en';
}

function describe({ root, template, agents, check, kept }: Initialized): string {
  return [
    `Set up the ${template} team in ${root}/.team`,
    table([['AGENT', 'ROLE', 'ENGINE'], ...agents.map(({ name, role, engine }) => [name, role, engine])]),
    check
      ? `A task is done when \`${check.run}\` passes.`
      : 'No test command was found, so finished tasks will wait for your review. Add one under `checks` in team.yaml.',
    ...(kept.length > 0 ? [`Left as they were: ${kept.join(', ')}`] : []),
    'Start it with `team up`.',
  ].join('\n\n');
}

export function register(program: Command, context: Context): void {
  program
    .command('init')
    .description('Set up a team in this repository')
    .option('--template <name>', 'squad, fullstack, trio or studio', 'squad')
    .addOption(
      new Option('--engine <engine>', 'the engine of every agent; by default, CLIs found here').choices(ENGINES),
    )
    .addOption(languageOption("the roles' prompts"))
    .addOption(new Option('--id <key>').hideHelp())
    .action(async ({ template, engine, language = systemLanguage() }: Flags) => {
      context.requirePerson('set up a team');
      const { initProject } = await import('../../main/setup/init');
      const machine = { appRoot: context.appRoot, env: process.env };
      const result = await initProject(context.project(), machine, { template, language, engineFor: () => engine });
      context.print(result, describe(result));
    });
}
