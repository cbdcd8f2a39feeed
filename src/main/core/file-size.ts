import { statSync } from 'node:fs';

/** In bytes. A file that is missing has none. */
export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
