import { EventEmitter, once } from 'node:events';
import type { Terminal } from '../../terminals';

/** Some CLIs take an Enter that follows a paste closely as part of it. */
const QUIET_MS = 150;
const ECHO_MS = 2000;
/** How long each Enter may go unanswered before it counts as swallowed. */
const ENTER_WAITS_MS = [500, 750, 1000, 2000, 4000];

/**
 * Pastes text and submits it. Enter is pressed again only while the program has printed nothing at all since, so
 * it cannot land on a dialog that the first one opened. These waits pace a real program, hence real timers.
 */
export async function typeInto(terminal: Terminal, text: string, maySubmit: () => boolean): Promise<void> {
  const output = new EventEmitter();
  const stopListening = terminal.onOutput(() => output.emit('data'));
  const printsWithin = (ms: number): Promise<boolean> =>
    once(output, 'data', { signal: AbortSignal.timeout(ms) }).then(
      () => true,
      () => false,
    );
  try {
    const echoed = printsWithin(ECHO_MS);
    await terminal.paste(text);
    await echoed;
    const deadline = Date.now() + ECHO_MS;
    while ((await printsWithin(QUIET_MS)) && Date.now() < deadline);
    for (const ms of ENTER_WAITS_MS) {
      if (!maySubmit()) return;
      terminal.write('\r');
      if (await printsWithin(ms)) return;
    }
  } finally {
    stopListening();
  }
}
