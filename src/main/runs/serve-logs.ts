import { EventEmitter, once } from 'node:events';
import { isOpen, type Run, type RunOutput } from '../../shared/api/runs';
import { sameName } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { watchFile } from '../agents/engines/follow-lines';
import { EXPIRED, hasExpired } from './expiry';
import { type Piece, readLog } from './output';
import type { Parts } from './parts';

/** A call that waits for more output is answered empty after this long, so that none outlives its view. */
const WAIT_MS = 25_000;
const MAX_ENTRIES = 1000;

interface Wanted {
  task: string;
  run?: string;
  after?: number;
}

/** A run with no output of its own, such as a conversation, shows the task's log. */
function entriesOf({ store }: Parts, task: string, after = 0): Piece {
  const rows = store
    .sql<{ seq: number; at: number; actor: string; text: string }>(
      `SELECT seq, at, actor, data ->> 'text' AS text FROM events
       WHERE task = ? AND seq > ? AND type = 'task.logged' ORDER BY seq DESC LIMIT ?`,
    )
    .all(task, after, MAX_ENTRIES)
    .reverse();
  const lines = rows.map(({ at, actor, text }) => `${new Date(at).toLocaleTimeString('en-GB')} ${actor}: ${text}\n`);
  return { text: lines.join(''), cursor: rows.at(-1)?.seq ?? after, cut: false };
}

export function serveLogs(parts: Parts): void {
  const { commands, store, ledger, tasks, life, clock } = parts;

  const runOf = ({ task, run: id }: Wanted): Run | null => {
    if (!id) return ledger.of(task, 1)[0] ?? null;
    const run = ledger.of(task).find((one) => sameName(one.id, id));
    if (!run) throw new Refusal('not_found', `${task} has no run ${id}. \`team runs ${task}\` lists its runs.`);
    return run;
  };
  const read = async (wanted: Wanted, follows: boolean): Promise<RunOutput> => {
    const { task, after } = wanted;
    const run = runOf(wanted);
    if (run && hasExpired(parts, run)) return { task, run, text: after ? '' : EXPIRED, cursor: 1, cut: false };
    const piece = run?.log ? await readLog(run.log, after, follows && isOpen(run)) : entriesOf(parts, task, after);
    return { task, run, ...piece };
  };

  /** Resolves with what `look` finds, trying again whenever the task or its log changes. */
  const until = async <Found>(
    wanted: Wanted,
    signal: AbortSignal,
    look: () => Promise<Found | undefined>,
  ): Promise<Found | undefined> => {
    const news = new EventEmitter();
    const over = new AbortController();
    const tell = (): unknown => news.emit('news');
    const unlisten = store.after('*', ({ data }) => 'task' in data && data.task === wanted.task && tell());
    const watching = AbortSignal.any([signal, over.signal]);
    const log = runOf(wanted)?.log;
    if (log) watchFile(log, tell, watching);
    try {
      while (!signal.aborted) {
        const changed = once(news, 'news', { signal: watching }).catch(() => undefined);
        const found = await look();
        if (found) return found;
        await changed;
      }
      return undefined;
    } finally {
      unlisten();
      over.abort();
    }
  };
  /** Waits for output past the cursor, or for the run's end. */
  const next = (wanted: Wanted, signal: AbortSignal): Promise<RunOutput | undefined> =>
    until(wanted, signal, async () => {
      const piece = await read(wanted, true);
      return piece.cursor !== wanted.after || !piece.run || !isOpen(piece.run) ? piece : undefined;
    });

  const follow = async (
    wanted: Wanted,
    signal: AbortSignal,
    stream: (piece: RunOutput) => void,
  ): Promise<RunOutput> => {
    const isQueued = (): boolean => !wanted.run && tasks.get(wanted.task).dispatch === 'queued';
    await until(wanted, signal, async () => !isQueued());
    for (let place = { ...wanted, run: runOf(wanted)?.id }; ; ) {
      const piece = await next(place, signal);
      if (!piece) throw new Refusal('no_hub', 'The hub stopped before the run ended. Start it with `team up`.');
      const { run, cursor } = piece;
      const isAll = !run || (!isOpen(run) && (await read({ ...place, after: cursor }, true)).cursor === cursor);
      if (isAll && (wanted.run || run?.state !== 'interrupted')) return piece;
      if (piece.text) stream(piece);
      place = isAll ? { task: wanted.task, run: runOf(wanted)?.id } : { ...place, after: cursor };
    }
  };

  commands.read('runs.logs', async ({ follow: follows, ...input }, { signal: hungUp, stream }) => {
    const wanted = { ...input, task: tasks.get(input.task).id };
    const waited = new AbortController();
    const signal = AbortSignal.any([life.stopping, waited.signal, ...(hungUp ? [hungUp] : [])]);
    if (follows && stream) return follow(wanted, signal, stream);
    if (wanted.after === undefined) return read(wanted, follows ?? false);
    const cancel = clock.after(WAIT_MS, () => waited.abort());
    return (await next(wanted, signal).finally(cancel)) ?? read(wanted, true);
  });
}
