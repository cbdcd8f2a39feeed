import type { Command } from 'commander';
import { version } from '../../package.json';
import { addCommands, newProgram } from '../main/server/cli/program';
import { type Context, context } from './context';
import { noHub } from './hub-client';
import { printPiece } from './print';

const local = import.meta.glob<{ register(program: Command, context: Context): void }>(
  ['./local/*.ts', '!**/*.test.ts'],
  { eager: true },
);

/**
 * Every command of `team`. One of the hub's gets this far only when no hub runs. They take long to define, so a
 * `firstWord` that names a local command leaves out those that begin otherwise.
 */
export function wholeProgram(firstWord?: string): Command {
  const program = newProgram(printPiece).version(version).commandsGroup('Life cycle:');
  for (const { register } of Object.values(local)) register(program, context);
  const refuse = (): never => {
    throw noHub();
  };
  addCommands(program, refuse, program.commands.find((one) => one.name() === firstWord)?.name());
  return program.helpCommand('help [command]', 'Explain a command');
}
