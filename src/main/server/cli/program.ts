import { Argument, Command, CommanderError, Option } from 'commander';
import { api } from '../../../shared/api';
import type { CliSpec, CommandSpec } from '../../../shared/api/define';
import { byTopic, topicOf } from '../../../shared/api/topics';
import { type CliPiece, EXIT_USAGE, refusalPiece } from '../../../shared/cli-output';
import { type Field, fieldsOf, kebab } from './fields';

interface Entry {
  name: string;
  spec: CommandSpec;
  cli: CliSpec<unknown>;
}

/** A command line, understood. */
export interface Request extends Entry {
  input: Record<string, unknown>;
  switches: Record<string, boolean>;
}

/** The API's commands by their words after `team`. Where several share them, the one with no `when` stands first. */
const byWords = new Map<string, Entry[]>();
for (const [name, spec] of Object.entries<CommandSpec>(api).toSorted(([a], [b]) => byTopic(a, b))) {
  if (!spec.cli) continue;
  const entry = { name, spec, cli: spec.cli };
  const others = byWords.get(spec.cli.name) ?? [];
  byWords.set(spec.cli.name, spec.cli.when ? [...others, entry] : [entry, ...others]);
}

const HELP_FOOTER = `
Every command takes --json. Lists are comma-separated or repeated.
Exit status: 0 done, 1 refused or failed, 2 wrong usage.`;

export function newProgram(emit: (piece: CliPiece) => void): Command {
  return new Command('team')
    .description('Makes AI coding agents work as one team on one repository.')
    .option('--json', 'print one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (out) => emit({ out }),
      writeErr: (err) => emit({ err }),
      outputError: () => undefined,
      getOutHelpWidth: () => 110,
      getOutHasColors: () => false,
      getErrHasColors: () => false,
    })
    .addHelpText('after', HELP_FOOTER)
    .exitOverride();
}

/** How a throw from commander ends the call. Gives undefined for any other error. */
export function usagePiece(error: unknown, json: boolean): CliPiece | undefined {
  if (!(error instanceof CommanderError)) return undefined;
  if (error.exitCode === 0) return { exit: 0 };
  const cause =
    error.code === 'commander.help' ? 'name a command' : error.message.replace(/^error: /, '').replace(/\.$/, '');
  const hint = error.code === 'commander.excessArguments' ? ' Quote a text or a glob, and put commas in a list.' : '';
  return refusalPiece(
    { code: 'invalid', message: `${cause.replace('\n', ' ')}.${hint} --help shows the usage.` },
    json,
    EXIT_USAGE,
  );
}

function toOption(field: Field, short: string | undefined, mandatory: boolean): Option {
  const long = `--${field.shape === 'switch' && field.default === true ? 'no-' : ''}${kebab(field.key)}`;
  const flags = short ? `-${short.replace('-', '')}, ${long}` : long;
  if (field.shape === 'switch') return new Option(flags, field.help);
  const usual =
    ['string', 'number'].includes(typeof field.default) && field.default !== '' ? ` (default: ${field.default})` : '';
  return new Option(`${flags} <${field.placeholder}>`, `${field.help}${usual}${mandatory ? ' (required)' : ''}`.trim())
    .argParser(field.parse)
    .makeOptionMandatory(mandatory);
}

function define(command: Command, entries: Entry[], onRequest: (request: Request) => void): void {
  const alone = entries.length === 1;
  const keys = new Map<string, string>();
  const positional: string[] = [];
  const add = (key: string, option: Option): void => {
    if (!keys.has(key)) command.addOption(option);
    keys.set(key, option.attributeName());
  };
  command.description(entries[0]?.spec.help ?? '');
  for (const { spec, cli } of entries) {
    const fields = fieldsOf(spec);
    for (const field of (cli.args ?? []).flatMap((key) =>
      fields.filter((one) => one.key === key && !positional.includes(key)),
    )) {
      const name = `${kebab(field.key)}${field.shape === 'many' ? '...' : ''}`;
      command.addArgument(
        new Argument(field.required && alone ? `<${name}>` : `[${name}]`, field.help).argParser(field.parse),
      );
      positional.push(field.key);
    }
    if (cli.when) add(cli.when, new Option(`--${kebab(cli.when)}`, spec.help));
    for (const [key, help] of Object.entries(cli.switches ?? {})) add(key, new Option(`--${kebab(key)}`, help));
    for (const field of fields.filter(({ key }) => !cli.args?.includes(key))) {
      add(field.key, toOption(field, cli.short?.[field.key], field.required && alone));
    }
    // Acting as an agent where no agent may is a refusal, not wrong usage.
    if (spec.callers === 'person') add('from', new Option('--from <agent>').hideHelp());
  }

  command.action(() => {
    const given: Record<string, unknown> = Object.fromEntries([
      ...positional.map((key, index) => [key, command.args.length > index ? command.processedArgs[index] : undefined]),
      ...[...keys].flatMap(([key, attribute]) =>
        command.opts()[attribute] === undefined ? [] : [[key, command.opts()[attribute]]],
      ),
    ]);
    const entry = (entries.find(({ cli }) => cli.when && given[cli.when]) ?? entries[0]) as Entry;
    const missing = fieldsOf(entry.spec).find(({ key, required }) => required && given[key] === undefined);
    if (missing) command.error(`missing required ${kebab(missing.key)}`);
    const switches = Object.fromEntries(Object.keys(entry.cli.switches ?? {}).map((key) => [key, given[key] === true]));
    const isInput = (key: string): boolean => key in entry.spec.input || !(key in switches || key === entry.cli.when);
    const input = Object.fromEntries(
      Object.entries(given).filter(([key, value]) => value !== undefined && isInput(key)),
    );
    onRequest({ ...entry, input, switches });
  });
}

/** Adds the API's commands to a program: all of them, or only those under one first word, which is much quicker. */
export function addCommands(program: Command, onRequest: (request: Request) => void, firstWord?: string): void {
  for (const [name, entries] of byWords) {
    const words = name.split(' ');
    if (firstWord !== undefined && words[0] !== firstWord) continue;
    const child = (parent: Command, word: string): Command =>
      parent.commands.find((one) => one.name() === word) ?? parent.command(word);
    child(program, words[0] ?? name).helpGroup(`${topicOf(entries[0]?.name ?? '')}:`);
    define(words.reduce(child, program), entries, onRequest);
  }
  for (const group of program.commands.filter((one) => !one.description())) {
    group.description(group.commands.map((one) => one.name()).join(' | '));
  }
}

/** The API's name for `team`'s words joined by dots, such as `task.dispatch` for `dispatch`. Any other name stays. */
export function apiNameOf(name: string): string {
  return name in api ? name : (byWords.get(name.replace('.', ' '))?.[0]?.name ?? name);
}

/** The first word of a command line that names one of the API's commands. */
export function commandWordIn(args: readonly string[]): string | undefined {
  const [first = '', second] = args.filter((arg) => arg !== '--json');
  return byWords.has(first) || byWords.has(`${first} ${second}`) ? first : undefined;
}
