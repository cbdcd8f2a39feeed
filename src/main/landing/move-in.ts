import { workingVersions } from '../git/scanner';
import type { Claim } from './claims';
import type { Parts } from './parts';
import { sortChanges } from './work';

/** Starts a task in an agent's worktree. What an earlier owner has done for it comes along. */
export async function moveIn(parts: Parts, claim: Claim, worktree: string): Promise<void> {
  const { git } = parts;
  const here = await git.scan(worktree);
  if (claim.worktree && claim.worktree !== worktree) {
    const there = await git.scan(claim.worktree);
    const { own } = sortChanges(parts, claim, there.changes);
    await git.agentWorktrees.save(claim.worktree, claim.task);
    await git.agentWorktrees.save(worktree, claim.task);
    const current = await git.trees.overlay(here.base, workingVersions(here.changes));
    const merged = await git.trees.merge(
      there.base,
      current,
      await git.trees.overlay(there.base, workingVersions(own)),
    );
    const arriving = await git.trees.compare(current, merged.tree);
    await git.trees.writeOut(git.folderOf(worktree), new Map(arriving.map(({ path, after }) => [path, after])));
    const undone = new Map(own.map(({ path, committed }) => [path, committed]));
    await git.trees.writeOut(git.worktrees.folderOf(claim.worktree), undone);
    claim.kept.clear();
  }
  const found = new Map(here.changes.map(({ path, working }) => [path, { version: working, person: false }]));
  Object.assign(claim, { worktree, started: true, found });
}
