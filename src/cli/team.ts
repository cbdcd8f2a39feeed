import type { IncomingMessage } from 'node:http';
import { type CliPiece, refusalPiece } from '../shared/cli-output';
import { hook } from './hook';
import { findHub } from './hub-client';
import { post } from './post';
import { printPiece } from './print';

/** These must work while a hub hangs. */
const NEVER_FORWARDED = ['up', 'down'];

/** Prints the hub's answer as it comes, and says whether it came to its end. */
function relay(response: IncomingMessage, json: boolean): Promise<boolean> {
  let ended = false;
  let rest = '';
  const take = (line: string): void => {
    const value = JSON.parse(line);
    const piece: CliPiece = value.error ? refusalPiece(value.error, json) : value;
    printPiece(piece);
    ended = piece.exit !== undefined;
  };
  response.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    lines.forEach(take);
  });
  return new Promise((resolve) => {
    response.on('end', () => rest && take(rest)).on('close', () => resolve(ended));
  });
}

/**
 * The `team` command. It passes its arguments to the hub, which parses them, so it loads almost nothing.
 * What the hub does not take (life-cycle commands, help, or anything with no hub) goes to `runLocally`.
 */
export async function team(args: string[], runLocally: () => void): Promise<void> {
  if (args[0] === 'hook') return hook(args.includes('--closed'));
  const hub = NEVER_FORWARDED.includes(args[0] ?? '') ? undefined : findHub();
  if (!hub) return runLocally();
  const json = args.includes('--json');
  try {
    const response = await post(hub, '/cli', JSON.stringify({ args, cwd: process.cwd() }));
    if (response.statusCode === 204) return void response.resume().on('end', runLocally);
    if (await relay(response, json)) return;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ECONNREFUSED') return runLocally();
  }
  const message =
    'The hub stopped before it answered. Start it with `team up`; a write repeated with the same --id happens only once.';
  printPiece(refusalPiece({ code: 'no_hub', message }, json));
}
