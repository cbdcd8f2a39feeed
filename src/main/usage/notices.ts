import type { Pause } from '../../shared/api/usage';
import type { Parts } from './parts';

export const CAP = 'cap';

/** A write: flags these tasks as paused, each for its reason, and takes its own flag off any other. */
export function flagTasks({ store, tasks }: Parts, reasons: ReadonlyMap<string, string>): void {
  const before = new Map(store.sql<[string, string]>('SELECT * FROM usage_paused').raw().all());
  for (const id of new Set([...before.keys(), ...reasons.keys()])) {
    const [reason, { paused }] = [reasons.get(id), tasks.get(id).flags];
    if (!reason) store.sql('DELETE FROM usage_paused WHERE task = ?').run(id);
    else if (reason !== before.get(id)) store.sql('INSERT OR REPLACE INTO usage_paused VALUES (?, ?)').run(id, reason);
    if (paused === undefined || paused === before.get(id)) tasks.flag(id, 'paused', reason ?? null);
  }
}

/** A write: lists these caps in Needs you, and no other. A quota is not listed, since it ends by itself. */
export function listCaps({ attention }: Parts, pauses: readonly (Pause | undefined)[]): void {
  const items = pauses
    .filter((pause) => pause?.kind === 'cap')
    .map(({ task, text }) => ({
      key: task ? `${CAP}:${task}` : CAP,
      kind: CAP,
      title: `Paused: ${text}`,
      detail: 'Continue allows as much again. The caps are in Settings.',
      task: task ?? undefined,
      actions: task ? ['continue', 'fail'] : ['continue'],
    }));
  for (const { key } of attention.list(CAP)) if (!items.some((item) => item.key === key)) attention.clear(key);
  for (const item of items) attention.raise(item);
}
