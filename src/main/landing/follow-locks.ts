import { HUMAN } from '../../shared/names';
import { hasEnded, type TaskStatus } from '../../shared/task';
import { named } from '../../shared/text';
import { type Change, workingVersions } from '../git/scanner';
import { type Claim, fixedPart, isCovered, isNew, owns } from './claims';
import { moveIn } from './move-in';
import type { Parts } from './parts';
import { Uncommitted } from './uncommitted';

interface Step {
  id: number;
  task: string;
  kind: 'start' | 'take' | 'widen' | 'leave' | 'close' | 'reopen';
  patterns: string;
}

/** The answers after which an agent may edit at once. */
const LETS_WORK_BEGIN = /^(lock\.|task\.|message\.inbox|attention\.answer)/;

function without(patterns: readonly string[], others: readonly string[]): string[] {
  const left = new Set(others);
  return patterns.filter((pattern) => !left.has(pattern));
}

/**
 * Notes what was in the files before a task got to them, and snapshots the person's share of it. Gives the function
 * that brings the claims up to date, and fails for as long as git does.
 */
export function followLocks(parts: Parts): () => Promise<void> {
  const { store, commands, life, log, git, locks, tasks, claims } = parts;
  const uncommitted = new Uncommitted(parts);

  /** Notes files as the task finds them, and gives those that hold the person's work and nobody else's. */
  const noteFound = (claim: Claim, changes: Change[]): Change[] => {
    if (changes.length === 0) return [];
    const ownerOf = claims.ownersBeside(claim);
    return changes.filter(({ path, working }) => {
      const other = ownerOf(path);
      const person = !other || (other.found.get(path)?.person ?? false);
      claim.found.set(path, { version: working, person });
      return person && (!other || other.found.get(path)?.version === working);
    });
  };

  const start = async (claim: Claim): Promise<void> => {
    const { task } = claim;
    const worktree = git.worktreeOf(tasks.get(task).owner);
    const occasion = { worktree: null, task, reason: 'dispatch' } as const;
    if (!worktree) {
      const changes = await uncommitted.all();
      const personal = new Set(
        noteFound(
          claim,
          changes.filter(({ path }) => !owns(claim, path)),
        ),
      );
      const isUntouched = ({ path, working }: Change): boolean => {
        const found = claim.found.get(path);
        return owns(claim, path) && found?.person === true && found.version === working;
      };
      await git.snapshots.save(
        occasion,
        changes.filter((change) => personal.has(change) || isUntouched(change)),
      );
      const unsaved = named(uncommitted.tooLarge);
      if (unsaved) await store.write(() => tasks.log(task, `Too large for a snapshot: ${unsaved}`));
      claim.started = true;
      return;
    }
    await git.snapshots.save(occasion, await uncommitted.all());
    await git.agentWorktrees.catchUp(worktree);
    log.background(`setting up the worktree of ${worktree}`, git.agentWorktrees.prepare(worktree));
    if (!claim.started || claim.worktree !== worktree) await moveIn(parts, claim, worktree);
  };

  const changesIn = async ({ worktree }: Claim, patterns: readonly string[]): Promise<Change[]> =>
    (await (worktree ? git.scan(worktree) : git.scanUnder(patterns.map(fixedPart)))).changes;

  /** A file that has changed since the task let go of it is no longer the task's alone. */
  const dropOvertaken = async (claim: Claim, patterns: readonly string[]): Promise<void> => {
    if (claim.worktree || patterns.length === 0) return;
    const now = workingVersions(await changesIn(claim, patterns));
    for (const [path, { version }] of claim.kept)
      if (isCovered({ patterns }, path) && now.get(path) !== version) claim.kept.delete(path);
  };

  const take = async (claim: Claim, patterns: readonly string[]): Promise<void> => {
    const added = { patterns: without(patterns, claim.patterns) };
    const isAdded = (path: string): boolean => isCovered(added, path) && !owns(claim, path);
    if ([...claim.kept.keys()].some((path) => isCovered(added, path))) await dropOvertaken(claim, added.patterns);
    if (!claim.worktree && added.patterns.length > 0) {
      const changes = (await uncommitted.under(added.patterns)).filter(({ path }) => isAdded(path));
      const unsaved = new Set(changes.filter((change) => isNew(claim, change)));
      // A file that the person has deleted is not on disk to be noticed.
      for (const [path, { version }] of claim.found) if (version && isAdded(path)) claim.found.delete(path);
      const personal = noteFound(claim, changes).filter((change) => unsaved.has(change));
      for (const { path, working } of claim.started ? personal : [])
        claim.found.set(path, { version: working, person: true, unclear: true });
      await git.snapshots.save({ worktree: null, task: claim.task, reason: 'dispatch' }, personal);
    }
    widen(claim, added.patterns);
  };

  /** Notes nothing, so files that the task has edited already count as it found them when it began. */
  const widen = (claim: Claim, patterns: readonly string[]): void => {
    claim.patterns = [...new Set([...claim.patterns, ...patterns])];
  };

  const leave = async (claim: Claim, patterns: readonly string[]): Promise<void> => {
    for (const change of patterns.length > 0 ? await changesIn(claim, patterns) : []) {
      const { path, working, committed } = change;
      if (!isCovered({ patterns }, path)) continue;
      if (isNew(claim, change)) claim.kept.set(path, { version: working, committed });
      claim.checkpoints.delete(path);
    }
    claim.patterns = without(claim.patterns, patterns);
  };

  /** What a task that failed has left in its files is still its own when it is tried again. */
  const close = async (claim: Claim): Promise<void> => {
    await leave(claim, claim.patterns);
    for (const { path } of claim.intrusions.splice(0)) claim.kept.delete(path);
    if (claim.worktree) return;
    claim.found = new Map([...claim.found].filter(([path]) => claim.kept.has(path)));
    claim.started = false;
  };
  const reopen = (claim: Claim): Promise<void> => dropOvertaken(claim, [...claim.kept.keys()]);

  const statusOf = (task: string): TaskStatus => tasks.find(task)?.status ?? 'done';
  const isOpen = (task: string): boolean => !hasEnded(statusOf(task));

  const claimOf = (task: string): Claim => claims.of(task, git.worktreeOf(tasks.find(task)?.owner ?? null));

  const work = async (): Promise<void> => {
    for (const step of store.sql<Step>('SELECT * FROM claim_steps ORDER BY id').all()) {
      const claim = claimOf(step.task);
      const matters = step.kind === 'start' ? isOpen(step.task) : statusOf(step.task) !== 'done';
      if (matters) await { start, take, widen, leave, close, reopen }[step.kind](claim, JSON.parse(step.patterns));
      await store.write(() => {
        store.sql('DELETE FROM claim_steps WHERE id = ?').run(step.id);
        if (statusOf(step.task) !== 'done') claims.save(claim, isOpen(step.task));
      });
    }
  };
  const resume = (): void => log.background('noting what was in the files', claims.turns.run(work));

  /** A write. Files that hold nothing uncommitted leave nothing to note, so their lock needs no second commit. */
  const takeAtOnce = (task: string, patterns: readonly string[]): boolean => {
    if (claims.turns.busy || store.sql('SELECT 1 FROM claim_steps').get()) return false;
    if (uncommitted.knownUnder(patterns)?.length !== 0) return false;
    const claim = claimOf(task);
    if ([...claim.kept.keys(), ...claim.found.keys()].some((path) => isCovered({ patterns }, path))) return false;
    widen(claim, patterns);
    claims.save(claim);
    return true;
  };

  const queue = (name: string, kind: Step['kind'], patterns: string[] = []): void => {
    if (name === HUMAN || (kind !== 'close' && !isOpen(name))) return;
    const { id } = tasks.get(name);
    if (kind === 'take' && takeAtOnce(id, patterns)) return;
    store.sql('INSERT INTO claim_steps VALUES (NULL, ?, ?, ?)').run(id, kind, JSON.stringify(patterns));
    store.afterCommit(resume);
  };
  /** A task that changes hands in Review, or whose assignment is redirected, reaches its new owner with no dispatch. */
  const liesElsewhere = (task: string, owner: string | null): boolean => {
    const { worktree } = claims.of(task, null);
    return worktree !== null && worktree !== git.worktreeOf(owner);
  };
  store.within('task.dispatched', ({ data }) => queue(data.task, 'start'));
  store.within('lock.granted', ({ data }) => queue(data.task, data.late ? 'widen' : 'take', data.patterns));
  store.within('lock.released', ({ data }) => {
    const still = locks.heldBy(data.task).map(({ pattern }) => pattern);
    const gone = without(data.patterns, still);
    if (gone.length > 0) queue(data.task, 'leave', gone);
  });
  store.within('task.moved', ({ data }) => {
    const { task, from, to } = data;
    if (to === 'done') claims.drop(task);
    else if (hasEnded(to)) queue(task, 'close');
    else if (hasEnded(from)) queue(task, 'reopen');
    if (to === 'doing' && (!tasks.get(task).dispatch || liesElsewhere(task, data.agent))) queue(task, 'start');
  });

  life.onStart(resume);
  life.onStop(() => claims.turns.busy);
  git.beforeWork(() => claims.turns.busy);
  commands.beforeAnswer((name) => (LETS_WORK_BEGIN.test(name) ? claims.turns.busy : undefined));
  return () => claims.turns.run(work);
}
