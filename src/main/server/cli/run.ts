import { type CliPiece, EXIT_REFUSED, jsonLine, refusalPiece } from '../../../shared/cli-output';
import { toWire } from '../../../shared/refusal';
import { inert } from '../../../shared/text';
import type { Call, Dispatcher } from '../../core/commands';
import { addCommands, commandWordIn, newProgram, type Request, usagePiece } from './program';

/** Runs one `team` command line. The last piece emitted holds the exit status. Only a `live` caller can follow. */
export async function runCommandLine(
  dispatcher: Dispatcher,
  args: string[],
  call: Call,
  emit: (piece: CliPiece) => void,
  live = true,
): Promise<void> {
  let json = args.includes('--json');
  try {
    const program = newProgram(emit);
    let request!: Request;
    addCommands(program, (parsed) => (request = parsed), commandWordIn(args));
    program.parse(args, { from: 'user' });
    json = program.opts().json === true;

    const { name, input, cli, switches } = request;
    const show = (output: unknown): string => {
      if (json) return jsonLine(output);
      const text = inert(cli.print(output, switches));
      return text === '' || text.endsWith('\n') ? text : `${text}\n`;
    };
    const join = json ? cli.join : undefined;
    const held: unknown[] = [];
    const stream = (piece: unknown): void => void (join ? held.push(piece) : emit({ out: show(piece) }));
    const last = await dispatcher.dispatch(name, input, { ...call, stream: live ? stream : undefined });
    const output = join ? join(held, last) : last;
    emit({ out: show(output), exit: cli.failed?.(output) ? EXIT_REFUSED : 0 });
  } catch (error) {
    emit(usagePiece(error, json) ?? refusalPiece(toWire(error), json));
  }
}
