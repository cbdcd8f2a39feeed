import { resolve } from 'node:path';

/** The installed package, as seen from the built code in `out/main`. */
export const appRoot: string = resolve(import.meta.dirname, '..', '..');
