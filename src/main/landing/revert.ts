import { Refusal } from '../../shared/refusal';
import { named } from '../../shared/text';
import type { Pending } from './cases';
import { commitMessage, landPending, makeCommit } from './commit';
import type { Parts } from './parts';

/** Undoes a task's commit with a new one, and gives its id. It changes nothing where that is not clean. */
export async function revert(parts: Parts, task: string): Promise<string> {
  const { store, git, locks, tasks, cases } = parts;
  const { id, title } = tasks.get(task);
  const { commit } = cases.of(id);
  if (!commit) throw new Refusal('conflict', `${id} has no commit to revert.`);
  if (commit.revertedBy) throw new Refusal('conflict', `${id} was reverted in ${commit.revertedBy.slice(0, 7)}.`);

  const { branch } = commit;
  const tip = await git.branch.tip(branch);
  const { tree, conflicts } = await git.trees.merge(commit.id, tip, await git.trees.overlay(commit.parent, new Map()));
  if (conflicts.length > 0) {
    throw new Refusal(
      'conflict',
      `Later commits changed the same lines of ${named(conflicts)}. Revert it by hand: git revert ${commit.id}`,
    );
  }
  const changes = await git.trees.compare(tip, tree);
  if (changes.length === 0) throw new Refusal('conflict', `${branch} no longer holds the changes of ${id}.`);
  for (const { path } of changes) {
    const lock = locks.holderOf(path);
    if (lock)
      throw new Refusal('locked', `${path} is locked by ${lock.agent} for ${lock.task}. Revert ${id} after that.`);
  }

  const message = commitMessage(`Revert "${title}"`, `This reverts commit ${commit.id}.`, { 'Reverts-Task': id });
  const made = await makeCommit(parts, tip, tree, message);
  if ('hookOutput' in made) throw new Refusal('failed', `A commit hook refused the revert:\n${made.hookOutput}`);
  const pending: Pending = { purpose: 'revert', branch, from: tip, to: made.commit, worktree: null, files: [] };
  await store.write(() => cases.update(id, { pending }));
  return (await landPending(parts, id, pending)) ? made.commit : revert(parts, id);
}
