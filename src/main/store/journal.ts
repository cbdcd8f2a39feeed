import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Life } from '../core/life';
import { hideTokens, type Log } from '../core/log';
import type { Store } from './store';

/** A file holds a fixed range of sequence numbers, so any one can be rebuilt alone. */
const EVENTS_PER_FILE = 10_000;
const EVENTS_PER_STEP = 500;
const DELAY_MS = 50;

/** The last event in a file, and its size then. */
interface End {
  seq: number;
  bytes: number;
}

const fileOf = (seq: number): number => Math.floor((seq - 1) / EVENTS_PER_FILE);

/** Mirrors the event log to JSON lines, a little behind the commits and never in their way. */
export function keepJournal(dir: string, store: Store, life: Life, log: Log): void {
  const pathOf = (file: number): string => join(dir, `events-${String(file).padStart(6, '0')}.jsonl`);
  /** The files that lag behind the database. */
  const behind = new Map<number, End>();
  const fromScratch = (file: number): End => ({ seq: file * EVENTS_PER_FILE, bytes: 0 });
  let timer: NodeJS.Timeout | undefined;

  /** Where a file left by an earlier start ends, if it is whole. */
  const resume = (file: number): End => {
    const text = existsSync(pathOf(file)) ? readFileSync(pathOf(file), 'utf8') : '';
    const lines = text.split('\n');
    const seq = file * EVENTS_PER_FILE + lines.length - 1;
    const whole = lines.at(-1) === '' && lines.at(-2)?.startsWith(`{"seq":${seq},`) && seq <= store.lastSeq;
    return whole ? { seq, bytes: Buffer.byteLength(text) } : fromScratch(file);
  };

  /** Writes one slice, and says whether there may be more. */
  const step = (): boolean => {
    for (const [file, known] of behind) {
      const size = statSync(pathOf(file), { throwIfNoEntry: false })?.size;
      const { seq, bytes } = size === known.bytes ? known : fromScratch(file);
      const end = (file + 1) * EVENTS_PER_FILE;
      const lines = store
        .sql<string>(
          `SELECT '{"seq":' || seq || ',"at":' || at || ',"type":"' || type || '","actor":' || json_quote(actor)
             || iif(via IS NULL, '', ',"via":' || json_quote(via)) || ',"data":' || data || '}' || char(10)
           FROM events WHERE seq > ? AND seq <= ? ORDER BY seq`,
        )
        .pluck()
        .all(seq, Math.min(end, seq + EVENTS_PER_STEP));
      if (lines.length === 0) continue;
      const slice = Buffer.from(hideTokens(lines.join('')));
      if (bytes === 0 && !existsSync(dir)) mkdirSync(dir);
      (bytes === 0 ? writeFileSync : appendFileSync)(pathOf(file), slice);
      if (seq + lines.length === end) behind.delete(file);
      else behind.set(file, { seq: seq + lines.length, bytes: bytes + slice.length });
      return true;
    }
    return false;
  };

  const catchUp = (): void => {
    timer = undefined;
    try {
      if (step()) timer = setTimeout(catchUp);
    } catch (error) {
      log.error('writing the journal', error);
    }
  };

  const last = fileOf(store.lastSeq + 1);
  life.onStart(() => {
    // A kill can leave the last two files short; an older one is only ever missing.
    for (let file = 0; file <= last; file++) {
      if (file >= last - 1 || !existsSync(pathOf(file))) behind.set(file, resume(file));
    }
    timer ??= setTimeout(catchUp, DELAY_MS);
  });
  store.after('*', ({ seq }) => {
    if (seq % EVENTS_PER_FILE === 1) behind.set(fileOf(seq), fromScratch(fileOf(seq)));
    if (!life.stopping.aborted) timer ??= setTimeout(catchUp, DELAY_MS);
  });
  life.onStop(() => {
    clearTimeout(timer);
    while (step());
  });
}
