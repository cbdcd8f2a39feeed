import { messageOf, Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { inert, oneLine, paragraphs } from '../../shared/text';
import { hideTokens } from '../core/log';
import { NO_HOUSEKEEPING } from '../git/housekeeping';
import { lastLines } from '../git/run-program';
import type { Difference } from '../git/trees';
import type { Pending } from './cases';
import { rebaseManifests } from './manifests';
import type { Parts } from './parts';
import { layOut } from './proving-ground';

const COMMIT_TIMEOUT_SECONDS = 900;
const MAX_SUBJECT_CHARS = 200;
const MAX_BODY_CHARS = 4000;
/** Git exits so when a hook says no, and with 128 when it fails by itself, as at signing. */
const HOOK_REFUSED = 1;

/** Lines that git would read as a trailer, a comment or the start of a patch are indented, which makes them prose. */
export function commitMessage(subject: string, body: string, trailers: Record<string, string | null>): string {
  const prose = inert(body.trim().slice(0, MAX_BODY_CHARS).toWellFormed()).replace(
    /^(?=[\w-]+\s*:|---|#|diff -)/gm,
    '  ',
  );
  const footer = Object.entries(trailers).flatMap(([key, value]) => (value ? `${key}: ${value}` : []));
  return `${paragraphs(inert(oneLine(subject, MAX_SUBJECT_CHARS)), prose, footer.join('\n'))}\n`;
}

export function messageFor(task: TaskRecord, report: string): string {
  return commitMessage(hideTokens(task.title), hideTokens(report), { Task: task.id, Agent: task.owner });
}

async function requireIdentity({ git }: Parts): Promise<void> {
  for (const who of ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT']) {
    if (await git.run(['var', who], { expect: [128] })) continue;
    throw new Refusal(
      'blocked',
      'Git does not know who you are, so nothing was committed; the changes are still in their files. Set `git config user.name "Your Name"` and `git config user.email you@example.com`, then retry.',
    );
  }
}

/** Makes a commit with `git commit` itself, so hooks and signing apply. It is on no branch yet. */
export async function makeCommit(
  parts: Parts,
  from: string | null,
  tree: string,
  message: string,
  signal?: AbortSignal,
): Promise<{ commit: string } | { hookOutput: string }> {
  const { git } = parts;
  await requireIdentity(parts);
  const place = await layOut(parts, from, tree);
  // A relative hooks path, such as husky's, names ignored files that only the project's own folder has.
  const hooks = await git.run(['rev-parse', '--path-format=absolute', '--git-path', 'hooks'], { hooks: true });
  const { passed, code, output } = await git.runProgram({
    ...place,
    name: 'commit',
    run: [
      'git',
      ...NO_HOUSEKEEPING,
      '-c',
      `core.hooksPath=${hooks}`,
      'commit',
      '--quiet',
      '--cleanup=whitespace',
      '--file=-',
    ],
    input: message,
    timeoutSeconds: COMMIT_TIMEOUT_SECONDS,
    signal,
  });
  if (passed) return { commit: await git.run(['rev-parse', 'HEAD'], place) };
  if (code === HOOK_REFUSED) return { hookOutput: lastLines(output) };
  throw new Refusal('failed', `git commit failed, and the changes are still in their files:\n${lastLines(output)}`);
}

function record(parts: Parts, id: string, { purpose, branch, from, to }: Pending, landed: Difference[]): void {
  const { store, tasks, cases } = parts;
  const files = landed.map(({ path }) => path);
  rebaseManifests(parts, id, landed);
  const { commit, waived } = cases.of(id);
  const short = to.slice(0, 7);
  if (purpose === 'revert') {
    cases.update(id, { pending: null, commit: commit && { ...commit, revertedBy: to } });
    tasks.log(id, `Reverted in ${short}`);
    store.emit('landing.reverted', { task: id, commit: to });
    return;
  }
  cases.update(id, { pending: null, commit: { id: to, parent: from, branch, revertedBy: null } });
  store.emit('landing.committed', { task: id, agent: tasks.get(id).owner, commit: to, branch, files });
  const reason = `committed as ${short} on ${branch}`;
  if (tasks.get(id).status === 'review') tasks.move(id, 'done', { reason, unchecked: waived, outputs: files });
  else tasks.log(id, `Its files were ${reason}`);
}

/** Puts the case's pending commit on the branch. False where the branch has moved, and the commit must be made again. */
export async function landPending(parts: Parts, task: string, pending: Pending): Promise<boolean> {
  const { store, git, cases, tasks, log } = parts;
  const { purpose, worktree, branch, from, to } = pending;
  const files = new Map(pending.files);
  const wanted = purpose === 'revert' || cases.of(task).stage !== null;
  try {
    const shown = purpose === 'land' && !worktree ? files : undefined;
    if (
      (wanted || (await git.branch.contains(branch, to))) &&
      (await git.branch.advance({ branch, from, to, shown }))
    ) {
      if (worktree) {
        // The commit stands whatever becomes of this, and the next task's start tries it again.
        await git.agentWorktrees
          .catchUp(worktree, { landed: files })
          .catch((error: unknown) => log.error(`updating the worktree of ${worktree}`, error));
      }
      const landed = await git.trees.compare(from, to);
      await store.write(() => record(parts, tasks.get(task).id, pending, landed));
      return true;
    }
  } catch (error) {
    if (await git.branch.contains(branch, to)) {
      throw new Refusal(
        'failed',
        `${task} is committed as ${to.slice(0, 7)}, but the index is behind. ${messageOf(error)}`,
      );
    }
    await store.write(() => cases.update(task, { pending: null }));
    throw error;
  }
  await store.write(() => cases.update(task, { pending: null }));
  return false;
}
