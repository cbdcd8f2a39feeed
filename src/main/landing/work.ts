import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { TaskRecord } from '../../shared/task';
import { entryAt } from '../core/stamp';
import { type Change, workingVersions } from '../git/scanner';
import type { Versions } from '../git/trees';
import { type Claim, isCovered, isNew, owns } from './claims';
import { type Tangle, withoutOthers } from './manifests';
import type { Parts } from './parts';

/** A task's changes as they stand on disk. */
export interface Work {
  worktree: string | null;
  /** The branch that its checkout is on. */
  branch: string | null;
  base: string | null;
  /** `base` with the task's files. */
  tree: string;
  /** The task's files as the checkout shows them, the person's changes included. */
  files: Versions;
  /** Names this exact content, for the reviews and approvals that are tied to it. With no files it is the report. */
  content: string;
  unlocked: string[];
  /** Those of its files that cannot be stored, unless they are untouched since before the task. */
  tooLarge: string[];
  tangles: Tangle[];
  /** Files that held the person's changes before the task's, and the tree with the task's alone if they come apart. */
  mixed: { paths: string[]; without: string | null };
}

/** In a worktree only its agent writes, so there a change needs no lock to be the task's. */
export function sortChanges(
  { claims, locks }: Parts,
  claim: Claim,
  changes: readonly Change[],
): { own: Change[]; unlocked: Change[] } {
  const ownerOf = claims.ownersBeside(claim);
  const own: Change[] = [];
  const unlocked: Change[] = [];
  for (const change of changes) {
    const { path, working, committed } = change;
    const kept = claim.kept.get(path);
    if (isCovered(claim, path) || (kept && claim.worktree)) {
      if (isNew(claim, change) || (working !== committed && claim.found.get(path)?.unclear)) own.push(change);
      continue;
    }
    if (kept?.committed === committed) own.push({ ...change, working: kept.version });
    if (working === kept?.version || !isNew(claim, change) || ownerOf(path)) continue;
    if (claim.worktree) own.push(change);
    else if (!locks.holderOf(path)) unlocked.push(change);
  }
  return { own, unlocked };
}

export async function gatherWork(parts: Parts, task: TaskRecord): Promise<Work> {
  const { git, claims, cases } = parts;
  const claim = claims.of(task.id, git.worktreeOf(task.owner));
  const { worktree } = claim;
  const { base, branch, changes, tooLarge } = await (worktree ? git.agentWorktrees.scan(worktree) : git.scan(null));
  const { own: changed, unlocked } = sortChanges(parts, claim, changes);
  const { own, tangles } = worktree ? { own: changed, tangles: [] } : await withoutOthers(parts, task, changed);
  const isTouched = (path: string): boolean =>
    (entryAt(join(git.folderOf(worktree), path))?.ctimeMs ?? 0) >= task.createdAt;
  const files = workingVersions(own);
  const tree = await git.trees.overlay(base, files);

  const personal = new Map(
    own.flatMap(({ path, committed }) => {
      const found = claim.found.get(path);
      return found?.person && (found.entangled || found.version !== committed) ? [[path, found.version] as const] : [];
    }),
  );
  const separable = personal.size > 0 && ![...personal.keys()].some((path) => claim.found.get(path)?.entangled);
  const apart = separable && (await git.trees.merge(await git.trees.overlay(base, personal), base, tree));
  return {
    worktree,
    branch,
    base,
    tree,
    files,
    content: hash('sha1', files.size > 0 ? JSON.stringify([...files].sort()) : cases.of(task.id).report),
    unlocked: unlocked.map(({ path }) => path),
    tooLarge: tooLarge.filter((path) => (worktree || owns(claim, path)) && isTouched(path)),
    tangles,
    mixed: { paths: [...personal.keys()], without: apart && apart.conflicts.length === 0 ? apart.tree : null },
  };
}
