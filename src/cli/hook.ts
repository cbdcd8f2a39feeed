import { text } from 'node:stream/consumers';
import { MAX_TURN_WAIT_SECONDS } from '../shared/limits';
import { messageOf } from '../shared/refusal';
import { findHub, noHub } from './hub-client';
import { post } from './post';
import { printPiece } from './print';

/** Shorter than the CLI's own hook time-out, past which it would let the tool run. A run's call may be kept in line. */
const CLOSED_TIMEOUT_MS = 1000 * (20 + (process.env.TEAM_TASK ? MAX_TURN_WAIT_SECONDS : 0));
/** The status with which an agent's CLI takes a hook to have denied the tool. */
const EXIT_DENY = 2;

/** `team hook`: passes a CLI's hook to the hub. With `closed`, no answer from the hub means no. */
export async function hook(closed: boolean): Promise<void> {
  try {
    const payload = await text(process.stdin);
    const hub = findHub();
    if (!hub) throw noHub();
    const response = await post(hub, '/hook', payload, closed ? AbortSignal.timeout(CLOSED_TIMEOUT_MS) : undefined);
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(JSON.parse(answer).error.message);
    printPiece({ out: answer });
  } catch (error) {
    if (closed)
      printPiece({
        err: `Denied, since Bullpen could not check this against the locks: ${messageOf(error)}\n`,
        exit: EXIT_DENY,
      });
  }
}
