import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { z } from 'zod';
import { writeWhole } from '../core/write-whole';

/** A file of Bullpen's that belongs to the person and to no project. */
export function userFile(name: string): string {
  const folder = join(homedir(), '.bullpen');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, name);
}

export interface Remembered<Value> {
  read(): Value;
  write(value: Value): void;
}

/** A small convenience, such as the recent projects, that is kept between starts. */
export function remembered<Value>(name: string, schema: z.ZodType<Value>, empty: Value): Remembered<Value> {
  return {
    read() {
      try {
        return schema.parse(JSON.parse(readFileSync(userFile(name), 'utf8')));
      } catch {
        // Missing or damaged, it must not keep the app from starting.
        return empty;
      }
    },
    write: (value) => writeWhole(userFile(name), JSON.stringify(value, null, 2)),
  };
}
