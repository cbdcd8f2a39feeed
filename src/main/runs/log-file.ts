import { appendFileSync, truncateSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { watchFile } from '../agents/engines/follow-lines';
import { sizeOf } from '../core/file-size';
import { hideTokens } from '../core/log';
import { readLog } from './output';
import type { Job, Parts } from './parts';

export const MAX_LOG_BYTES: number = 64 * 1024 * 1024;

/** Its program appends to the same open file, so it is cut in place. */
async function shorten(path: string): Promise<void> {
  const { text } = await readLog(path, undefined, false);
  truncateSync(path);
  appendFileSync(path, `[The log passed ${MAX_LOG_BYTES} bytes, and its beginning was dropped.]\n${text}`);
}

/** Keeps a run that prints without end from filling the disk. */
export function keepShort({ log }: Parts, job: Job): void {
  let busy = false;
  const look = (): void => {
    if (busy || sizeOf(job.log) <= MAX_LOG_BYTES) return;
    busy = true;
    log.background(
      `shortening the log of ${job.run.id}`,
      shorten(job.log).finally(() => (busy = false)),
    );
  };
  watchFile(job.log, look, job.signal);
}

/** A shell line writes its log itself, so what it printed of tokens is taken out at its end. Readers' places hold. */
export async function scrub(path: string): Promise<void> {
  if (sizeOf(path) === 0) return;
  if (sizeOf(path) > MAX_LOG_BYTES) await shorten(path);
  const printed = await readFile(path, 'latin1');
  const shown = hideTokens(printed, '\0');
  if (shown !== printed) await writeFile(path, shown, { encoding: 'latin1', flag: 'r+' });
}
