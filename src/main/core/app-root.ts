import { resolve } from 'node:path';

/** The installed package, as seen from the built code in `out/main`. */
export const appRoot = resolve(import.meta.dirname, '..', '..');
