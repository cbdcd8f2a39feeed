import type { TaskDiff } from '../../shared/api/landing';
import { hasEnded, type TaskRecord } from '../../shared/task';
import type { Parts } from './parts';
import { gatherWork } from './work';

const MAX_PATCH_CHARS = 1024 * 1024;

/** In review it is the content being judged, after a commit that commit, and before a report the files on disk. */
export async function diffOf(parts: Parts, task: TaskRecord): Promise<TaskDiff> {
  const { git, cases, claims } = parts;
  // Until a new task's locks and the person's own changes are noted, every file would be sorted wrongly.
  await claims.turns.busy;
  const { stage, work, commit } = cases.of(task.id);
  // A task that the person has taken from Done back to Review has nothing on disk, and its commit is what they judge.
  const isOver = task.status === 'done' || (task.status === 'review' && !stage);
  const landed = isOver && commit && { unlocked: [], ...work, base: commit.parent, tree: commit.id };
  const fixed = hasEnded(task.status) || (stage && work);
  const begun = task.status !== 'todo' || task.startedAt !== null;
  const shown = landed || (fixed || !begun ? work : await gatherWork(parts, task));
  if (!shown) return { files: [], unlocked: [], patch: '', truncated: false };
  const [changes, patch] = await Promise.all([
    git.trees.compare(shown.base, shown.tree),
    git.trees.patch(shown.base, shown.tree),
  ]);
  const truncated = patch.length > MAX_PATCH_CHARS;
  return {
    files: changes.map(({ path }) => path),
    unlocked: shown.unlocked,
    patch: truncated ? patch.slice(0, patch.lastIndexOf('\n', MAX_PATCH_CHARS)) : patch,
    truncated,
  };
}
