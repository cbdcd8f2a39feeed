// Runs what the thin client cannot forward: life-cycle commands, help, and usage with no hub.
import { usagePiece } from '../main/server/cli/program';
import { refusalPiece } from '../shared/cli-output';
import { toWire } from '../shared/refusal';
import { context } from './context';
import { printPiece } from './print';
import { wholeProgram } from './whole-program';

wholeProgram(process.argv[2])
  .parseAsync(process.argv.slice(2), { from: 'user' })
  .catch((error: unknown) => printPiece(usagePiece(error, context.json) ?? refusalPiece(toWire(error), context.json)));
