import type { CheckRun } from '../../shared/api/landing';
import { named } from '../../shared/text';
import { lastLines } from '../git/run-program';
import type { Case, Pending } from './cases';
import { checkTask } from './checks';
import { landPending, makeCommit, messageFor } from './commit';
import {
  heldElsewhere,
  intruded,
  missingDeliverables,
  mixedWithOwn,
  strayMarkers,
  tangled,
  tooLarge,
  wrongBranch,
} from './gates';
import { type Outcome, settle } from './outcome';
import type { Parts } from './parts';
import { reviewOutcome } from './review';
import { gatherWork, type Work } from './work';

/** One look at a reported task. `write` throws once the attempt is over, so a late result changes nothing. */
export interface Attempt {
  task: string;
  signal: AbortSignal;
  write<Result>(run: (now: Case) => Result): Promise<Result>;
}

function failedChecks(runs: CheckRun[], { unlocked }: Work): Outcome | undefined {
  const failed = runs.filter(({ passed }) => !passed);
  if (failed.length === 0) return undefined;
  const leftOut = `Changed under no lock, and so left out of the checks: ${named(unlocked)}. Lock those that are part of the task.`;
  const outputs = failed.map(({ command, output }) => `$ ${command}\n${lastLines(output)}`);
  const text = [...outputs, ...(unlocked.length > 0 ? [leftOut] : [])].join('\n\n');
  const own = failed.filter(({ failsOnHead }) => !failsOnHead);
  const names = (own.length > 0 ? own : failed).map(({ name }) => `"${name}"`).join(', ');
  if (own.length > 0) return { kind: 'failure', title: `The check ${names} failed.`, text, waivable: true };
  const title = `The check ${names} fails on HEAD too, without this task's files.`;
  return { kind: 'ask', question: 'failing', title, detail: text, actions: ['retry', 'send_back', 'approve', 'fail'] };
}

/** Merges the branch into the owner's worktree, so that the conflicts can be mended there. */
async function returnConflict({ git }: Parts, work: Work, branch: string, conflicts: string[]): Promise<Outcome> {
  if (work.worktree) await git.agentWorktrees.catchUp(work.worktree, { markers: true });
  return {
    kind: 'failure',
    title: `Its changes conflict with ${branch} in ${named(conflicts)}.`,
    text: `Nothing was committed. The worktree now has what is new on ${branch}, and those files hold conflict markers. Resolve them by editing the files.`,
  };
}

/** Takes a reported task as far as it can go now. Gives undefined once it is committed, and `again` to start over. */
export async function prove(
  parts: Parts,
  { task: id, signal, write }: Attempt,
): Promise<Outcome | 'again' | undefined> {
  const { git, config, tasks, cases } = parts;
  const announce = (stage: 'checking' | 'committing', text: string): Promise<void> =>
    write((now) => settle(parts, now, { kind: 'wait', stage, text }));
  const task = tasks.get(id);
  const work = await gatherWork(parts, task);
  const { base, content, unlocked, files, mixed } = work;
  const proposed = await write(({ approved, waived, ownChanges }) => {
    const holds = approved === 'next' || approved === content;
    const tree = (ownChanges?.choice === 'leave_out' && mixed.without) || work.tree;
    if (approved && !holds) tasks.log(id, 'Its files were edited after the approval, which no longer counts');
    cases.update(id, {
      work: { base, tree, content, unlocked },
      approved: holds ? content : null,
      waived: waived && holds,
    });
    return tree;
  });

  const branch = files.size > 0 ? await git.branch.name() : '';
  const obstacle =
    tooLarge(cases.of(id), work) ??
    heldElsewhere(parts, id, work) ??
    intruded(parts, id) ??
    tangled(parts, task, work) ??
    wrongBranch(parts, work, branch) ??
    mixedWithOwn(cases.of(id), work) ??
    missingDeliverables(parts, task, work) ??
    (await strayMarkers(parts, work));
  if (obstacle) return obstacle;

  const tip = work.worktree ? await git.branch.start(await git.branch.name()) : base;
  const { tree, conflicts } = await git.trees.merge(base, tip, proposed);
  if (conflicts.length > 0) return returnConflict(parts, work, branch, conflicts);

  const hasChecks = Object.keys(config.current.checks).length > 0;
  if (hasChecks && !cases.of(id).waived) {
    const runs = await checkTask(parts, cases.of(id), { base: tip, tree }, signal, () =>
      announce('checking', 'The checks are running.'),
    );
    const failure = failedChecks(runs, work);
    // The owner can reproduce the failure only on what was checked.
    if (failure && work.worktree) await git.agentWorktrees.catchUp(work.worktree);
    if (failure) return failure;
  }
  const unchanged = tree === (await git.trees.overlay(tip, new Map()));
  const unproven = await write((now) =>
    now.approved === content ? undefined : reviewOutcome(parts, now, hasChecks || unchanged),
  );
  if (unproven) return unproven;
  if (unchanged) {
    const left = unlocked.length > 0 ? `; changed under no lock and not committed: ${named(unlocked)}` : '';
    return { kind: 'done', reason: `no files to commit${left}` };
  }

  await announce('committing', `Being committed to ${branch}.`);
  const made = await makeCommit(parts, tip, tree, messageFor(task, cases.of(id).report), signal);
  if ('hookOutput' in made) return { kind: 'failure', title: 'A commit hook refused it.', text: made.hookOutput };
  const pending: Pending = {
    purpose: 'land',
    branch,
    from: tip,
    to: made.commit,
    worktree: work.worktree,
    files: (await git.trees.compare(base, proposed)).map(({ path, after }) => [path, after]),
  };
  const onBranch = work.worktree !== null || (await git.branch.checkedOut()) === branch;
  const stored = await write(() => onBranch && !heldElsewhere(parts, id, work) && cases.update(id, { pending }));
  return stored && (await landPending(parts, id, pending)) ? undefined : 'again';
}
