import type { Command } from 'commander';
import { z } from 'zod';
import { wholeProgram } from '../src/cli/whole-program';
import { listTools } from '../src/main/server/mcp/tools';
import { api } from '../src/shared/api';
import type { CommandSpec } from '../src/shared/api/define';
import { teamSchema } from '../src/shared/config/team';

const specs = Object.entries<CommandSpec>(api);
const code = (text: string) => `\`${text}\``;
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function commandRows(command: Command, words: string): string[][] {
  if (command.commands.length) return command.commands.flatMap((one) => commandRows(one, `${words} ${one.name()}`));
  const own = specs.filter(([, { cli }]) => cli?.name === words);
  const args = command.registeredArguments.map((arg) => (arg.required ? `<${arg.name()}>` : `[${arg.name()}]`));
  const flags = command.options
    .filter(({ long, hidden }) => !hidden && long !== '--id' && long !== '--from')
    .map(({ flags, mandatory }) => (mandatory ? `**${code(flags)}**` : code(flags)));
  const personOnly = own[0]?.[1].callers === 'person' ? ' (person only)' : '';
  const names = own.map(([name]) => code(name)).join(', ');
  return [[code([words, ...args].join(' ')), command.description() + personOnly, flags.join(' '), names]];
}

/** Every command of `team` under its heading, with its name in the HTTP API. */
export function commandReference(): string {
  const topics = Map.groupBy(wholeProgram().commands, (command) => command.helpGroup().replace(':', ''));
  const sections = [...topics].map(([topic, commands]) => {
    const rows = commands.flatMap((command) => commandRows(command, command.name()));
    return `### ${topic}\n\n${table(['`team` …', 'What it does', 'Flags', 'HTTP'], rows)}`;
  });
  return sections.join('\n\n');
}

export function toolReference(): string {
  const rows = listTools().map(({ name, description = '', inputSchema: { properties = {}, required = [] } }) => {
    const fields = Object.keys(properties).map((key) => (required.includes(key) ? `**${code(key)}**` : code(key)));
    return [code(name), description, fields.join(' ')];
  });
  return table(['Tool', 'What it does', 'Input'], rows);
}

function settingRows(schema: any, path: string): string[][] {
  const below = schema.properties
    ? Object.entries(schema.properties).flatMap(([key, child]) => settingRows(child, path ? `${path}.${key}` : key))
    : schema.items?.properties
      ? settingRows(schema.items, `${path}[]`)
      : schema.additionalProperties?.properties
        ? settingRows(schema.additionalProperties, `${path}.NAME`)
        : [];
  if (below.length && !schema.description) return below;
  const kind = [...new Set((schema.enum ?? [schema.type ?? schema.anyOf?.[0].type ?? []].flat()).map(String))]
    .join(', ')
    .replace('array', 'list')
    .replace('object', 'map');
  const usual = below.length || schema.default === undefined ? '' : code(JSON.stringify(schema.default));
  return [[code(path), kind, usual, schema.description ?? ''], ...below];
}

export function settingReference(): string {
  return table(
    ['Key', 'Value', 'Default', 'Meaning'],
    settingRows(z.toJSONSchema(teamSchema, { unrepresentable: 'any' }), ''),
  );
}
