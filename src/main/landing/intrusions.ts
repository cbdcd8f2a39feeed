import { hasEnded } from '../../shared/task';
import { named } from '../../shared/text';
import { type Change, workingVersions } from '../git/scanner';
import type { Version } from '../git/trees';
import type { Claim } from './claims';
import type { Parts } from './parts';

const KIND = 'landing_intruded';
const keyOf = (task: string): string => `intruded:${task}`;

export const intrudedPaths = ({ intrusions }: Claim): string[] => [...new Set(intrusions.map(({ path }) => path))];

/** A write: saves the claim, and asks the person about whatever intrusions it holds. */
function saveAndAsk({ attention, tasks, claims }: Parts, claim: Claim, suspects: string[] = []): void {
  const { id, owner, status } = tasks.get(claim.task);
  if (hasEnded(status)) return;
  claims.save(claim);
  if (claim.intrusions.length === 0) {
    attention.clear(keyOf(id));
    return;
  }
  const hint = suspects.length > 0 ? `${suspects.join(', ')} ran a command at that time. ` : '';
  attention.raise({
    key: keyOf(id),
    kind: KIND,
    title: `${id}: ${named(intrudedPaths(claim))} changed while ${owner}, who holds the lock, ran no tool.`,
    detail: `${hint}Undo the change, claim it as yours, or keep it as part of ${id}. Snapshots on the card keep both versions.`,
    task: id,
    agent: owner ?? undefined,
    actions: ['restore_holder', 'claim_change', 'accept_change'],
  });
}

/** Saves both versions of files that someone other than their holder changed, and tells the person. */
export async function reportIntrusions(
  parts: Parts,
  claim: Claim,
  foreign: (Change & { expected: Version })[],
  suspects: string[],
): Promise<void> {
  const { store, git, tasks } = parts;
  const { task } = claim;
  const occasion = { worktree: null, task };
  const earlier = foreign.map((change) => ({ ...change, working: change.expected }));
  await git.snapshots.save({ ...occasion, reason: 'holder' }, earlier);
  await git.snapshots.save({ ...occasion, reason: 'outsider' }, foreign);
  for (const { path, expected, working } of foreign) {
    const last = claim.intrusions.findLast((intrusion) => intrusion.path === path);
    if (last?.outsider === expected) last.outsider = working;
    else claim.intrusions.push({ path, holder: expected, outsider: working });
  }
  claim.intrusions = claim.intrusions.filter(({ holder, outsider }) => holder !== outsider);
  await store.write(() => {
    saveAndAsk(parts, claim, suspects);
    if (claim.intrusions.length === 0) return;
    const paths = foreign.map(({ path }) => path);
    tasks.log(task, `Someone else changed ${named(paths)}`);
    store.emit('landing.intruded', { task, agent: tasks.get(task).owner ?? '', paths });
  });
}

/** Takes the outsider's changes out again. What the holder has done since stays, unless it is on the same lines. */
async function restoreHolder({ git, project }: Parts, claim: Claim): Promise<void> {
  const paths = intrudedPaths(claim);
  const { base, changes } = await git.scanUnder(paths);
  const now = new Map([...(await git.trees.versionsIn(base, paths)), ...workingVersions(changes)]);
  const restored = new Map<string, Version>();
  for (const { path, holder, outsider } of claim.intrusions.toReversed()) {
    const merged = await git.trees.mergeFile(path, outsider, now.get(path) ?? null, holder);
    const version = merged === undefined ? holder : merged;
    for (const versions of [now, restored, claim.checkpoints]) versions.set(path, version);
  }
  const replaced = changes.filter(({ path }) => restored.has(path));
  await git.snapshots.save({ worktree: null, task: claim.task, reason: 'restore' }, replaced);
  await git.trees.writeOut(project.root, restored);
}

/** Counts the outsider's changes among the person's own, which no commit takes unasked. */
async function claimChange({ git }: Parts, claim: Claim): Promise<void> {
  const committed = await git.trees.versionsIn(await git.trees.commitAt('HEAD'), intrudedPaths(claim));
  for (const { path, holder, outsider } of claim.intrusions) {
    const found = claim.found.get(path) ?? { version: committed.get(path) ?? null };
    const merged = await git.trees.mergeFile(path, holder, found.version, outsider);
    claim.found.set(path, {
      ...found,
      person: true,
      ...(merged === undefined ? { entangled: true } : { version: merged }),
    });
  }
}

/** Acts on the person's answers. One that a crash cuts short is asked for again. */
export function settleIntrusions(parts: Parts, resume: (task: string) => void): void {
  const { store, attention, log, claims, cases } = parts;

  const settle = async (task: string, action: string): Promise<void> => {
    const claim = claims.of(task, null);
    try {
      if (action === 'restore_holder') await restoreHolder(parts, claim);
      if (action === 'claim_change') await claimChange(parts, claim);
    } catch (error) {
      await store.write(() => saveAndAsk(parts, claims.of(task, null)));
      throw error;
    }
    await store.write(() => {
      saveAndAsk(parts, { ...claim, intrusions: [] });
      store.emit('landing.files_changed', { task });
    });
  };
  attention.onAnswer(KIND, ({ task = '' }, action) =>
    store.afterCommit(() =>
      log.background(
        `settling a change to the files of ${task}`,
        claims.turns.run(() => settle(task, action)),
      ),
    ),
  );
  store.within('attention.cleared', ({ data: { key, task } }) => {
    if (task && key === keyOf(task) && cases.of(task).stage) resume(task);
  });
  store.within('task.moved', ({ data }) => {
    if (hasEnded(data.to)) attention.clear(keyOf(data.task));
  });
  store.atOpening(() => {
    const asked = new Set(attention.list(KIND).map(({ task }) => task));
    for (const claim of claims.in(null))
      if (claim.intrusions.length > 0 && !asked.has(claim.task)) saveAndAsk(parts, claim);
  });
}
