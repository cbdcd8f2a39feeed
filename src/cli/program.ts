import type { Command } from 'commander';
import { version } from '../../package.json';
import { addCommands, newProgram, usagePiece } from '../main/server/cli/program';
import { refusalPiece } from '../shared/cli-output';
import { toWire } from '../shared/refusal';
import { type Context, context } from './context';
import { noHub } from './hub-client';
import { printPiece } from './print';

const local = import.meta.glob<{ register(program: Command, context: Context): void }>(
  ['./local/*.ts', '!**/*.test.ts'],
  { eager: true },
);

/** The whole of `team`, for what the thin client cannot forward: life-cycle commands, help, and usage with no hub. */
async function main(): Promise<void> {
  const program = newProgram(printPiece).version(version).commandsGroup('Life cycle:');
  for (const { register } of Object.values(local)) register(program, context);
  addCommands(program, () => {
    throw noHub();
  });
  try {
    await program.parseAsync(process.argv.slice(2), { from: 'user' });
  } catch (error) {
    printPiece(usagePiece(error, context.json) ?? refusalPiece(toWire(error), context.json));
  }
}

void main();
