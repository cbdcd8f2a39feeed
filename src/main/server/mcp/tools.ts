import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { api } from '../../../shared/api';
import type { CommandSpec } from '../../../shared/api/define';
import { Refusal } from '../../../shared/refusal';
import type { Call, Dispatcher } from '../../core/commands';
import { validate } from '../../core/validate';
import { jsonSchemaOf } from '../cli/fields';
import { runCommandLine } from '../cli/run';

export interface ToolResult {
  text: string;
  isError: boolean;
}

const offered = Object.entries<CommandSpec>(api).flatMap(([command, spec]) =>
  spec.mcp ? [{ command, spec, ...spec.mcp }] : [],
);
const anyCommand = z.strictObject({ args: z.array(z.string()) });

/** Every agent pays for this list on every turn, so a schema keeps only what a model needs. The hub checks the rest. */
const KEPT = ['type', 'items', 'enum', 'description', 'required', 'properties'];

function inputSchema(shape: z.ZodRawShape): Tool['inputSchema'] {
  return JSON.parse(JSON.stringify(jsonSchemaOf(shape), [...KEPT, ...Object.keys(shape)]));
}

export function listTools(): Tool[] {
  return [
    ...offered.map(({ name, spec, fields }) => ({
      name,
      description: spec.help,
      inputSchema: inputSchema(Object.fromEntries(Object.entries(spec.input).filter(([key]) => fields.includes(key)))),
    })),
    {
      name: 'team',
      description: 'Run any other team command, such as ["board"]. ["--help"] lists them',
      inputSchema: inputSchema(anyCommand.shape),
    },
  ];
}

export async function callTool(dispatcher: Dispatcher, name: string, input: unknown, call: Call): Promise<ToolResult> {
  if (name === 'team') {
    const { args } = validate(name, anyCommand, input) as z.output<typeof anyCommand>;
    const result = { text: '', isError: false };
    const collect = ({ out = '', err = '', exit = 0 }): void =>
      void Object.assign(result, { text: result.text + out + err, isError: exit !== 0 });
    await runCommandLine(dispatcher, args[0] === 'team' ? args.slice(1) : args, call, collect, false);
    return result;
  }
  const tool = offered.find((one) => one.name === name);
  if (!tool)
    throw new Refusal(
      'not_found',
      `There is no tool ${name}. The tools are ${listTools()
        .map((one) => one.name)
        .join(', ')}.`,
    );
  return { text: JSON.stringify((await dispatcher.dispatch(tool.command, input, call)) ?? null), isError: false };
}
