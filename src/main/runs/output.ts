import { open } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { hideTokens } from '../core/log';

const MAX_READ_BYTES = 1024 * 1024;
const TAIL_BYTES = 1200;
const TAIL_LINES = 8;
const [LINE_FEED, RETURN] = [10, 13];

export interface Piece {
  text: string;
  cursor: number;
  cut: boolean;
}

/** Output as a terminal would leave it: no escape codes, and of a line that was redrawn only its last state. */
function plain(bytes: Buffer): string {
  const lines = stripVTControlCharacters(bytes.toString().replaceAll('\0', '')).split('\n');
  return hideTokens(lines.map((line) => line.split('\r').findLast(Boolean) ?? '').join('\n'));
}

/**
 * Reads a log from a cursor on, or else its end. While it `grows` a line is given only whole, so that no character,
 * escape code or token is split.
 */
export async function readLog(
  path: string,
  after: number | undefined,
  grows: boolean,
  limit = MAX_READ_BYTES,
): Promise<Piece> {
  const file = await open(path).catch(() => undefined);
  if (!file) return { text: '', cursor: after ?? 0, cut: false };
  try {
    const { size } = await file.stat();
    const start = after === undefined ? Math.max(0, size - limit) : after > size ? 0 : after;
    const length = Math.min(limit, size - start);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, start);
    const read = buffer.subarray(0, bytesRead);
    const cut = after === undefined && start > 0;
    const from = cut ? read.subarray(0, -1).indexOf(LINE_FEED) + 1 : 0;
    // A last return may be the first half of a line break.
    const whole = Math.max(read.lastIndexOf(LINE_FEED), read.subarray(0, -1).lastIndexOf(RETURN)) + 1;
    const to = (grows || start + length < size) && (whole > 0 || length < limit) ? whole : bytesRead;
    const redrawn = to < bytesRead && read[to - 1] === RETURN ? '\n' : '';
    return { text: plain(read.subarray(from, to)) + redrawn, cursor: start + to, cut };
  } finally {
    await file.close();
  }
}

/** The last lines of a log, as a task's conclusion. */
export async function tailOf(path: string): Promise<string> {
  const { text } = await readLog(path, undefined, false, TAIL_BYTES);
  return text.trimEnd().split('\n').slice(-TAIL_LINES).join('\n');
}
