import type { Lock, LockRequest } from '../../shared/api/locks';
import { sameName } from '../../shared/names';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import { acquire, scheduled } from './acquire';
import { Held } from './held';
import { Line } from './line';
import { serveLocks } from './serve-locks';
import { Spelling } from './spelling';

/** Patterns are as `normalize` gives them, and paths as `inProject` does. */
export interface Locks {
  /** A write: all or nothing. It refuses with `locked`, naming the holder. */
  acquire(request: LockRequest): void;
  /** The locks that keep an assignment of these patterns from starting. */
  conflicts(patterns: readonly string[], exceptTask?: string): Lock[];
  holderOf(path: string): Lock | undefined;
  /** What makes a changed file the task's: its locks, and the manifests that it held briefly. */
  heldBy(task: string): Lock[];
  heldByAgent(agent: string): Lock[];
  /** Whether a task is in line for a lock that it cannot get while the other keeps its own. */
  waitsFor(task: string, other: string): boolean;
  /** A write: an agent's hold on these manifests outlasts its minute, while a command of its own changes them. */
  keep(agent: string, manifests: readonly string[]): void;
  /** A write: ends every `keep` of an agent. */
  letLapse(agent: string): void;
  /** A write: frees a task's locks and its places in line. */
  release(task: string, why: string): void;
  /** A write: gives a task's locks to its new owner. */
  transfer(task: string, agent: string): void;
  /** Any spelling of a file, folder or glob, as a pattern from the root. It refuses what lies outside the project. */
  normalize(pattern: string, cwd?: string): string;
  /** One file's path from the root, or undefined outside the project. */
  inProject(path: string, cwd?: string): string | undefined;
  /** Makes a worktree's paths mean the same locks as the root's. */
  addCheckout(dir: string): void;
}

export function createLocks(core: Core, bus: Bus): Locks {
  const { store, project } = core;
  const spelling = new Spelling(project.root);
  const held = new Held(core);
  const line = new Line(core, held, bus);
  serveLocks(core, bus, spelling, held, line);
  store.within('session.began', () => {
    line.leave(() => true, 'its session ended');
    held.remove(held.all(true), 'its session ended');
  });

  return {
    acquire: (request) => void acquire(store, held, line, request),
    conflicts: (patterns, exceptTask = '') =>
      scheduled(patterns)
        .flatMap((pattern) => held.overlapping(pattern))
        .filter(({ task }) => !sameName(task, exceptTask)),
    holderOf: (path) => held.covering(path),
    heldBy: (task) => held.ofTask(task),
    heldByAgent: (agent) => held.ofAgent(agent),
    waitsFor: (task, other) =>
      line.waiters().some((waiter) => sameName(waiter.task, task) && line.chain(waiter, other)),
    keep: (agent, manifests) =>
      held.keep(manifests.flatMap((path) => held.covering(path) ?? []).filter((lock) => lock.agent === agent)),
    letLapse: (agent) => held.letLapse(held.ofAgent(agent)),
    release(task, why) {
      line.leave((waiter) => sameName(waiter.task, task), why);
      held.remove(held.ofTask(task), why);
    },
    transfer(task, agent) {
      line.leave((waiter) => sameName(waiter.task, task) && waiter.agent !== agent, 'the task has a new owner');
      held.transfer(task, agent);
    },
    normalize: (pattern, cwd) => spelling.normalize(pattern, cwd),
    inProject: (path, cwd) => spelling.inProject(path, cwd),
    addCheckout: (dir) => spelling.addCheckout(dir),
  };
}
