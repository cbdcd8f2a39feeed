import { Refusal } from '../../shared/refusal';
import { hasEnded, type TaskRecord } from '../../shared/task';
import { checksOf } from './checks';
import { commentsOf } from './comments';
import { diffOf } from './diff';
import type { Parts } from './parts';
import type { Queue } from './queue';
import { revert } from './revert';
import { reviewsOf } from './review';

export function serveProof(parts: Parts, queue: Queue): void {
  const { commands, store, git, tasks, cases, claims } = parts;

  commands.read('landing.proof', ({ task }) => {
    const { id, status, note } = tasks.get(task);
    const now = cases.of(id);
    const { stage, commit } = now;
    return {
      task: id,
      status,
      stage,
      waiting: stage && note,
      checks: checksOf(parts, id),
      reviews: reviewsOf(parts, now),
      comments: commentsOf(parts, id),
      commit: commit && { id: commit.id, branch: commit.branch, revertedBy: commit.revertedBy },
    };
  });
  commands.read('landing.diff', ({ task }) => diffOf(parts, tasks.get(task)));

  commands.write('landing.revert', {
    before: ({ task }) => queue.turns.run(() => revert(parts, task)),
    run: ({ task }, _call, commit) => ({ task: tasks.get(task).id, commit }),
  });

  const adopt = async ({ id, owner, status }: TaskRecord, files: string[]): Promise<void> => {
    if (hasEnded(status))
      throw new Refusal('conflict', `${id} is ${status}. Commit the files yourself, or give them to an open task.`);
    const claim = claims.of(id, git.worktreeOf(owner));
    const { changes } = await git.scan(claim.worktree);
    for (const path of files) {
      const change = changes.find((candidate) => candidate.path === path);
      if (!change) throw new Refusal('not_found', `${path} has no uncommitted change. Give paths from the root.`);
      claim.kept.set(path, { version: change.working, committed: change.committed });
    }
    await store.write(() => claims.save(claim));
  };
  commands.write('landing.adopt', {
    before: ({ task, files }) => claims.turns.run(() => adopt(tasks.get(task), files)),
    run({ task, files }) {
      const { id } = tasks.get(task);
      tasks.log(id, `Took in ${files.join(', ')}`);
      store.emit('landing.files_changed', { task: id });
      queue.resume(id);
      return { task: id, files };
    },
  });
}
