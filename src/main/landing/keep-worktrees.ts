import type { Parts } from './parts';

/** Makes worktree paths mean the project's locks, and snapshots an agent's work whenever it pauses. */
export function keepWorktrees({ store, config, life, log, git, locks }: Parts): void {
  const register = (): void => {
    for (const { name } of config.agents) if (git.worktreeOf(name)) locks.addCheckout(git.folderOf(name));
  };
  register();
  store.after('config.changed', register);

  let saving: Promise<unknown> | undefined;
  const save = (agent: string | null, task: string | null): void => {
    const worktree = git.worktreeOf(agent);
    if (!worktree || life.stopping.aborted) return;
    const work = git.agentWorktrees.save(worktree, task);
    saving = Promise.allSettled([saving, work]).then(() => undefined);
    log.background(`saving the worktree of ${worktree}`, work);
  };
  store.after('agent.turn_ended', ({ data }) => save(data.agent, null));
  store.after('task.moved', ({ data }) => data.from === 'doing' && save(data.agent, data.task));
  life.onStop(() => saving);
}
