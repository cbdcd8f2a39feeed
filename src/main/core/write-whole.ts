import { lstatSync, renameSync, rmSync, writeFileSync } from 'node:fs';

/**
 * Replaces a file with all of a text, or throws and leaves it as it was: also on a disk with room for a part.
 * A link in its place is replaced and not followed, since a cloned project may bring one that points anywhere.
 */
export function writeWhole(path: string, text: string, options: { mode?: number; flush?: boolean } = {}): void {
  const partial = `${path}.${process.pid}`;
  const earlier = lstatSync(path, { throwIfNoEntry: false });
  try {
    writeFileSync(partial, text, { mode: earlier?.isFile() ? earlier.mode : undefined, ...options });
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
