import { sameName } from '../../shared/names';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Locks } from '../locks';
import type { Chains } from './chains';

/** Tells a chain when one of its agents moves a task or a status field. What others move does not keep it going. */
export function followMovement({ store }: Core, chains: Chains): void {
  const credit = (agent: string | null, change?: string): void => {
    const chain = agent ? chains.placeOf(agent)?.chain : undefined;
    if (chain && (change === undefined || chains.learn(chain, [change]))) chains.moved(chain);
  };
  store.within('task.created', ({ actor }) => credit(actor));
  store.within('task.moved', ({ actor, data }) => {
    // A task that fails the same check again makes the same moves again.
    for (const agent of [actor, data.agent]) credit(agent, `task ${data.task} ${data.to}`);
  });
  store.within('status.changed', ({ data }) => data.progress || credit(data.agent));
}

/**
 * Gives the function that looks at a sender's checkout, and calls back inside a write if a file there is in a state
 * that the chain has not seen. The first look at a checkout only learns how it stands.
 */
export function watchFiles(
  { store, log, life }: Core,
  { git, locks }: { git: Git; locks: Locks },
  chains: Chains,
  onMoved: (chain: string) => void,
): (agent: string, chain: string) => void {
  const look = async (agent: string, chain: string): Promise<void> => {
    const { base, changes } = await git.scan(agent);
    if (life.stopping.aborted) return;
    await store.write(() => {
      const members = [agent, ...chains.agentsIn(chain)];
      const isOurs = (path: string): boolean => {
        const holder = locks.holderOf(path)?.agent;
        return !holder || members.some((member) => sameName(member, holder));
      };
      const files = changes.filter(({ path }) => isOurs(path)).map(({ path, working }) => `file ${working} ${path}`);
      const first = chains.learn(chain, [`checkout ${git.folderOf(agent)}`]);
      if (chains.learn(chain, [`commit ${base}`, ...files]) && !first) onMoved(chain);
    });
  };

  /** The next chain to look at for each agent whose checkout is being read now. */
  const waiting = new Map<string, string | undefined>();
  const drain = async (agent: string): Promise<void> => {
    for (let chain = waiting.get(agent); chain; chain = waiting.get(agent)) {
      waiting.set(agent, undefined);
      await look(agent, chain).catch((error: unknown) => log.error('looking for changed files', error));
    }
    waiting.delete(agent);
  };
  return (agent, chain) => {
    const running = waiting.has(agent);
    waiting.set(agent, chain);
    if (!running) void drain(agent);
  };
}
