import { lstatSync, type Stats } from 'node:fs';

/** What has this name, with a link taken for itself. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // Nothing can have this name, such as one under a file.
    return undefined;
  }
}

/** Differs after any change to a file. It is empty where there is none. */
export function stampOf(entry: Stats | undefined): string {
  return entry ? [entry.ino, entry.size, entry.mtimeMs, entry.ctimeMs].join() : '';
}
