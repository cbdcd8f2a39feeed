import { createReadStream, existsSync, mkdirSync, watch } from 'node:fs';
import { basename, dirname } from 'node:path';

const NEWLINE = 10;

/** Gives each whole line of a file from a byte offset on, and returns where the last one ended. No file has no lines. */
export async function readLines(path: string, onLine: (line: string) => void, start = 0): Promise<number> {
  if (!existsSync(path)) return start;
  let end = start;
  let parts: Buffer[] = [];
  for await (const chunk of createReadStream(path, { start }) as AsyncIterable<Buffer>) {
    let from = 0;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, from)) {
      const line = Buffer.concat([...parts, chunk.subarray(from, at)]);
      parts = [];
      from = at + 1;
      end += line.length + 1;
      onLine(line.toString());
    }
    parts.push(chunk.subarray(from));
  }
  return end;
}

/** Calls back now and whenever a file changes. It need not exist yet. */
export function watchFile(path: string, onChange: () => void, signal: AbortSignal): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // A watcher fails when its folder is removed, and then there is nothing left to hear.
  watch(dirname(path), { signal }, (_, name) => name === basename(path) && onChange()).on('error', onChange);
  onChange();
}

/** Follows a file that a CLI appends lines to. The function that it gives resolves once all there is has been read. */
export function followLines(
  path: string,
  onLine: (line: string) => void,
  signal: AbortSignal,
  start = 0,
): () => Promise<unknown> {
  let offset = Promise.resolve(start);
  const drain = (): Promise<number> => {
    // A read that fails is tried again from the same place at the next change.
    offset = offset.then((from) => readLines(path, onLine, from).catch(() => from));
    return offset;
  };
  watchFile(path, drain, signal);
  return drain;
}

/** One line of JSON, or undefined where a crash tore it or it is none. */
export function parseLine<Shape>(line: string): Shape | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}
