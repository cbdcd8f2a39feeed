import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { Refusal } from '../../shared/refusal';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Reads a file that a person may have saved, without its byte order mark. Gives undefined where there is none. */
export function readText(path: string, maxBytes: number): string | undefined {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry) return undefined;
  if (!entry.isFile()) throw new Refusal('invalid', `${basename(path)} is not a file.`);
  if (entry.size > maxBytes) {
    throw new Refusal('too_large', `${basename(path)} has ${entry.size} bytes; the limit is ${maxBytes}.`);
  }
  const bytes = readFileSync(path);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Refusal('invalid', `${basename(path)} is not UTF-8 text. Save it again as UTF-8.`);
  }
}
