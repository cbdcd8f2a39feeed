import type { WireError } from './refusal';
import { inert } from './text';

/** One line of the hub's answer to `team`: text for stdout or stderr, and at last the exit status. */
export interface CliPiece {
  out?: string;
  err?: string;
  exit?: number;
}

export const EXIT_REFUSED = 1;
export const EXIT_USAGE = 2;

export function jsonLine(value: unknown): string {
  return `${inert(JSON.stringify(value ?? null))}\n`;
}

export function refusalPiece(error: WireError, json: boolean, exit = EXIT_REFUSED): CliPiece {
  return json ? { out: jsonLine({ error }), exit } : { err: `team: ${inert(error.message)} [${error.code}]\n`, exit };
}
