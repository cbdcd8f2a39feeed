import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { HUMAN } from '../../shared/names';
import { hasEnded, type TaskStatus } from '../../shared/task';
import { type Change, workingVersions } from '../git/scanner';
import { type Claim, fixedPart, isCovered, isNew, owns } from './claims';
import { moveIn } from './move-in';
import type { Parts } from './parts';

interface Step {
  id: number;
  task: string;
  kind: 'start' | 'take' | 'widen' | 'leave' | 'close' | 'reopen';
  patterns: string;
}

/** File times come from a coarser clock than ours. */
const TIME_SLACK_MS = 50;
/** The answers after which an agent may edit at once. */
const LETS_WORK_BEGIN = /^(lock\.|task\.|message\.inbox|attention\.answer)/;

/**
 * Notes what was in the files before a task got to them, and snapshots the person's share of it. Gives the function
 * that brings the claims up to date, and fails for as long as git does.
 */
export function followLocks(parts: Parts): () => Promise<void> {
  const { store, project, commands, life, log, git, locks, tasks, claims } = parts;
  let lastLook: { at: number; changes: Change[] } | undefined;

  const look = async (): Promise<Change[]> => {
    const at = Date.now() - TIME_SLACK_MS;
    lastLook = { at, changes: (await git.scan(null)).changes };
    return lastLook.changes;
  };

  /** Runs no git for what does not exist, or for a file that is untouched since the last look. */
  const changesUnder = async (patterns: string[]): Promise<Change[]> => {
    const present: string[] = [];
    for (const pattern of patterns) {
      const stats = await lstat(join(project.root, fixedPart(pattern))).catch(() => undefined);
      if (!stats) continue;
      if (!stats.isFile() || stats.ctimeMs >= (lastLook?.at ?? 0)) {
        return (await git.scanUnder(patterns.map(fixedPart))).changes;
      }
      present.push(pattern);
    }
    return lastLook?.changes.filter(({ path }) => isCovered({ patterns: present }, path)) ?? [];
  };

  /** Notes files as the task finds them, and gives those that hold the person's work and nobody else's. */
  const noteFound = (claim: Claim, changes: Change[]): Change[] => {
    const others = changes.length > 0 ? claims.beside(claim) : [];
    return changes.filter(({ path, working }) => {
      const other = others.find((candidate) => owns(candidate, path));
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
      const changes = await look();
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
      claim.started = true;
      return;
    }
    await git.snapshots.save(occasion, await look());
    await git.agentWorktrees.catchUp(worktree);
    log.background(`setting up the worktree of ${worktree}`, git.agentWorktrees.prepare(worktree));
    if (!claim.started || claim.worktree !== worktree) await moveIn(parts, claim, worktree);
  };

  const changesIn = async ({ worktree }: Claim, patterns: string[]): Promise<Change[]> =>
    (await (worktree ? git.scan(worktree) : git.scanUnder(patterns.map(fixedPart)))).changes;

  /** A file that has changed since the task let go of it is no longer the task's alone. */
  const dropOvertaken = async (claim: Claim, patterns: string[]): Promise<void> => {
    if (claim.worktree || patterns.length === 0) return;
    const now = workingVersions(await changesIn(claim, patterns));
    for (const [path, { version }] of claim.kept)
      if (isCovered({ patterns }, path) && now.get(path) !== version) claim.kept.delete(path);
  };

  const take = async (claim: Claim, patterns: string[]): Promise<void> => {
    const added = { patterns: patterns.filter((pattern) => !claim.patterns.includes(pattern)) };
    const isAdded = (path: string): boolean => isCovered(added, path) && !owns(claim, path);
    if ([...claim.kept.keys()].some((path) => isCovered(added, path))) await dropOvertaken(claim, added.patterns);
    if (!claim.worktree && added.patterns.length > 0) {
      const changes = (await changesUnder(added.patterns)).filter(({ path }) => isAdded(path));
      const unsaved = new Set(changes.filter((change) => isNew(claim, change)));
      // A file that the person has deleted is not on disk for `changesUnder` to notice.
      for (const [path, { version }] of claim.found) if (version && isAdded(path)) claim.found.delete(path);
      const personal = noteFound(claim, changes).filter((change) => unsaved.has(change));
      for (const { path, working } of claim.started ? personal : [])
        claim.found.set(path, { version: working, person: true, unclear: true });
      await git.snapshots.save({ worktree: null, task: claim.task, reason: 'dispatch' }, personal);
    }
    claim.patterns.push(...added.patterns);
  };

  /** The task has edited these files already, so they count as it found them when it began. */
  const widen = (claim: Claim, patterns: string[]): void => {
    claim.patterns = [...new Set([...claim.patterns, ...patterns])];
  };

  const leave = async (claim: Claim, patterns: string[]): Promise<void> => {
    for (const change of patterns.length > 0 ? await changesIn(claim, patterns) : []) {
      const { path, working, committed } = change;
      if (!isCovered({ patterns }, path)) continue;
      if (isNew(claim, change)) claim.kept.set(path, { version: working, committed });
      claim.checkpoints.delete(path);
    }
    claim.patterns = claim.patterns.filter((pattern) => !patterns.includes(pattern));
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

  const work = async (): Promise<void> => {
    for (const step of store.sql<Step>('SELECT * FROM claim_steps ORDER BY id').all()) {
      const claim = claims.of(step.task, git.worktreeOf(tasks.find(step.task)?.owner ?? null));
      const matters = step.kind === 'start' ? isOpen(step.task) : statusOf(step.task) !== 'done';
      if (matters) await { start, take, widen, leave, close, reopen }[step.kind](claim, JSON.parse(step.patterns));
      await store.write(() => {
        store.sql('DELETE FROM claim_steps WHERE id = ?').run(step.id);
        if (statusOf(step.task) !== 'done') claims.save(claim, isOpen(step.task));
      });
    }
  };
  const resume = (): void => log.background('noting what was in the files', claims.turns.run(work));

  const queue = (name: string, kind: Step['kind'], patterns: string[] = []): void => {
    if (name === HUMAN || (kind !== 'close' && !isOpen(name))) return;
    store.sql('INSERT INTO claim_steps VALUES (NULL, ?, ?, ?)').run(tasks.get(name).id, kind, JSON.stringify(patterns));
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
    const still = new Set(locks.heldBy(data.task).map(({ pattern }) => pattern));
    const gone = data.patterns.filter((pattern) => !still.has(pattern));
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
