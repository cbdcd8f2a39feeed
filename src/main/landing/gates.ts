import { sameName } from '../../shared/names';
import type { TaskRecord } from '../../shared/task';
import { named } from '../../shared/text';
import { MAX_FILE_BYTES } from '../git/scanner';
import type { Case } from './cases';
import { intrudedPaths } from './intrusions';
import type { Outcome } from './outcome';
import type { Parts } from './parts';
import type { Work } from './work';

/** What must hold before a task's files are checked. Each gives the outcome if it does not. */

/** No snapshot holds such a file and it may be the person's, so no agent is told to remove it. */
export function tooLarge({ excused }: Case, work: Work): Outcome | undefined {
  const paths = work.tooLarge.filter((path) => !excused?.includes(path));
  if (paths.length === 0) return undefined;
  return {
    kind: 'ask',
    question: 'files',
    title: `Too large to commit: ${named(paths)}.`,
    detail: `The limit is ${MAX_FILE_BYTES / 2 ** 20} MB a file. What is left out stays in its folder.`,
    actions: ['leave_out', 'retry', 'send_back'],
    data: { paths },
  };
}

/** It waits for tasks that will land by themselves. Where they will not, or wait for this one, the person decides. */
export function tangled(
  { tasks, cases, locks }: Parts,
  { id, parent }: TaskRecord,
  { tangles }: Work,
): Outcome | undefined {
  const open = tangles.filter(({ path }) => !cases.of(id).excused?.includes(path));
  if (open.length === 0) return undefined;
  const paths = open.map(({ path }) => path);
  const others = [...new Set(open.flatMap((tangle) => tangle.tasks))];
  const willLand = (other: string): boolean => {
    const { stage, question } = cases.of(other);
    const isUnderWay = ['doing', 'review'].includes(tasks.find(other)?.status ?? '');
    return isUnderWay && other !== parent && !locks.waitsFor(other, id) && stage !== 'held' && question !== 'files';
  };
  if (others.every(willLand)) {
    return {
      kind: 'wait',
      stage: 'held',
      text: `Lands after ${named(others)}, whose edits of ${named(paths)} it builds on.`,
    };
  }
  return {
    kind: 'ask',
    question: 'files',
    title: `Its edits of ${named(paths)} cannot be committed apart from those of ${named(others)}.`,
    detail: 'Commit them together, or take the other edits out of the file and retry.',
    actions: ['include', 'retry', 'send_back'],
    data: { paths },
  };
}

export function heldElsewhere({ locks }: Parts, task: string, { files }: Work): Outcome | undefined {
  for (const path of files.keys()) {
    const lock = locks.holderOf(path);
    if (!lock || sameName(lock.task, task)) continue;
    return { kind: 'wait', stage: 'held', text: `Cannot land ${path} while ${lock.agent} holds it for ${lock.task}.` };
  }
  return undefined;
}

export function intruded({ claims }: Parts, task: string): Outcome | undefined {
  const paths = intrudedPaths(claims.of(task, null));
  if (paths.length === 0) return undefined;
  return { kind: 'wait', stage: 'held', text: `Waits for you: someone else changed ${named(paths)}.` };
}

export function wrongBranch({ config }: Parts, work: Work, branch: string): Outcome | undefined {
  if (work.worktree || work.files.size === 0 || work.branch === branch) return undefined;
  const canChoose = work.branch !== null && !config.current.branch;
  const orElse = canChoose ? `, or commit tasks to ${work.branch} from now on` : '';
  return {
    kind: 'ask',
    question: 'branch',
    title: `The project is on ${work.branch ? `the branch ${work.branch}` : 'no branch'}, but tasks are committed to ${branch}.`,
    detail: `Nothing was committed, and the changes are still in their files. Switch to ${branch} and retry${orElse}.`,
    actions: canChoose ? ['retry', 'use_branch'] : ['retry'],
    data: { branch: work.branch },
  };
}

export function mixedWithOwn({ ownChanges }: Case, { mixed: { paths, without } }: Work): Outcome | undefined {
  const answered = paths.every((path) => ownChanges?.paths.includes(path));
  if (paths.length === 0 || (answered && (without || ownChanges?.choice === 'include'))) return undefined;
  const how = without
    ? "The task's later changes can be committed alone."
    : "They overlap with the task's, so the two cannot be committed apart.";
  return {
    kind: 'ask',
    question: 'own_changes',
    title: `${named(paths)} held uncommitted changes before this task locked it.`,
    detail: `They are yours, unless its agent made them with a command. ${how} A snapshot keeps the earlier version.`,
    actions: [...(without ? ['leave_out'] : []), 'include', 'send_back'],
    data: { paths },
  };
}

export function missingDeliverables({ status }: Parts, { owner }: TaskRecord, { files }: Work): Outcome | undefined {
  const present = [...files].flatMap(([path, version]) => (version ? path : []));
  const missing = owner ? status.missingDeliverables(owner, present) : [];
  if (missing.length === 0) return undefined;
  return { kind: 'failure', title: 'The contract asks for more.', text: missing.join('\n') };
}

/** A conflict that was handed to the owner must not come back unresolved. */
export async function strayMarkers({ git }: Parts, { worktree, base, tree }: Work): Promise<Outcome | undefined> {
  if (!worktree || !base) return undefined;
  const args = ['diff-tree', '-r', '--name-only', '-G^(<{7}|>{7}) [0-9a-f]{40}', base, tree];
  const paths = await git.run(args);
  if (!paths) return undefined;
  return {
    kind: 'failure',
    title: `Conflict markers remain in ${named(paths.split('\n'))}.`,
    text: 'Resolve them by editing the files.',
  };
}
