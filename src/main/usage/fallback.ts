import { cut } from '../../shared/text';
import type { Owned, Parts } from './parts';
import type { Quotas } from './quotas';

const MAX_DIFF_CHARS = 12_000;

function noteOf({ owner, percent, step }: Owned, diff: string): string {
  const changes = diff
    ? `Its changes so far:\n\n~~~~diff\n${cut(diff, MAX_DIFF_CHARS).trimEnd()}\n~~~~`
    : 'It has changed no file yet.';
  return `${owner} ran out of quota at ${percent}%${step ? ` (${step})` : ''}, so the task and its locks are yours. ${changes}`;
}

/** Gives the function that hands each task whose owner is out of quota to the owner's fallback, if that one can work. */
export function createFallback(parts: Parts, quotas: Quotas): (tasks: readonly Owned[]) => void {
  const { store, config, log, life, tasks } = parts;
  const moving = new Set<string>();
  /** By task, the offer that was refused. It is made again only to another heir, or at the next quota. */
  const refused = new Map<string, string>();
  const heirOf = ({ owner }: Owned): string | undefined => {
    const heir = config.findAgent(owner)?.fallback;
    return heir && quotas.until(owner) && !quotas.until(heir) ? heir : undefined;
  };

  const offerOf = (task: Owned): string => `${heirOf(task)} ${quotas.until(task.owner)}`;

  const handOver = async (task: Owned): Promise<void> => {
    const { id, owner } = task;
    const diff = await tasks.diffOf(id);
    await store.write(() => {
      const now = tasks.get(id);
      const heir = heirOf(task);
      if (!heir || now.owner !== owner || now.status !== task.status) return;
      const refusal = store.unlessRefused(() => tasks.handOver(id, heir, noteOf(task, diff)));
      if (!refusal) return;
      store.afterCommit(() => refused.set(id, offerOf(task)));
      tasks.log(id, `It waits for the reset, since ${heir} cannot take it: ${refusal.message}`);
    });
  };

  const begin = (task: Owned): void => {
    if (moving.has(task.id) || refused.get(task.id) === offerOf(task) || life.stopping.aborted) return;
    moving.add(task.id);
    log.background(
      'handing a task over',
      handOver(task).finally(() => moving.delete(task.id)),
    );
  };

  return (underWay) => {
    for (const id of refused.keys()) if (!underWay.some((task) => task.id === id)) refused.delete(id);
    for (const task of underWay.filter(heirOf)) store.afterCommit(() => begin(task));
  };
}
