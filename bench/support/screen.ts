import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import type { Repo } from '../../test/repo';

/** Line `n` of a test run's output, in colour. */
export const testLine = (n: number) =>
  ` \x1b[32m✓\x1b[0m \x1b[2msrc/orders/\x1b[22mexport-${n % 97}.test.ts > \x1b[1mcase ${n}\x1b[0m \x1b[33m${n % 40}ms\x1b[0m`;

/** Writes that many bytes of test output, and gives the file and the number of its last line. */
export function writeTestOutput(repo: Repo, bytes: number) {
  const lines: string[] = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(lines.at(-1)!))
    lines.push(`${testLine(lines.length + 1)}\n`);
  const file = join(repo.scratch, `output-${bytes}.txt`);
  writeFileSync(file, lines.join(''));
  return { file, last: lines.length };
}

/** Presses a key, and gives the milliseconds until an xterm's rows hold a text, both by the page's own clock. */
export async function keyToScreen(rows: Locator, key: string, text: string): Promise<number> {
  const watching = await rows.evaluateHandle((element, wanted) => {
    let pressed = 0;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('keydown', (event) => (pressed = event.timeStamp), options);
    const elapsed = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (!pressed || !element.textContent?.replaceAll('\xa0', ' ').includes(wanted)) return;
        resolve(performance.now() - pressed);
        observer.disconnect();
        listening.abort();
      });
      observer.observe(element, { childList: true, subtree: true, characterData: true });
    });
    return { elapsed };
  }, text);
  await rows.page().keyboard.press(key);
  return watching.evaluate(({ elapsed }) => elapsed);
}
