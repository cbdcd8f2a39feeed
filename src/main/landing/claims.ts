import type { Change } from '../git/scanner';
import { Serial } from '../git/serial';
import type { Version } from '../git/trees';
import { covers } from '../locks/patterns';
import type { Store } from '../store/store';

/** What tells an open task's changes from everyone else's. */
export interface Claim {
  task: string;
  /** The agent whose worktree holds the changes, or null for the project's own folder. */
  worktree: string | null;
  /** Whether `found` has been noted for that worktree. */
  started: boolean;
  patterns: string[];
  /** Files that were uncommitted when the task began or locked them. Those that no task explains are the person's. */
  found: Map<string, { version: Version; person: boolean }>;
  /** Its changes to files that it has unlocked, or that the person gave it, with the committed version they build on. */
  kept: Map<string, { version: Version; committed: Version }>;
  /** Locked files as they stood after their holder's last tool call. */
  checkpoints: Map<string, Version>;
}

const MAPS = ['found', 'kept', 'checkpoints'];

function parse(state: string): Claim {
  return JSON.parse(state, (key, value) => (MAPS.includes(key) ? new Map(value) : value));
}

export function isCovered({ patterns }: Pick<Claim, 'patterns'>, path: string): boolean {
  return patterns.some((pattern) => covers(pattern, path));
}

export function owns(claim: Claim, path: string): boolean {
  return claim.kept.has(path) || isCovered(claim, path);
}

/** Whether a file is neither as committed nor as the task found it. */
export function isNew(claim: Claim, { path, working, committed }: Change): boolean {
  return working !== committed && working !== claim.found.get(path)?.version;
}

export class Claims {
  /** Whatever reads a claim, looks at files and writes it back takes its turn here. */
  readonly turns = new Serial();

  constructor(private readonly store: Store) {}

  /** A task that has had no assignment and no lock has an empty claim. */
  of(task: string, worktree: string | null): Claim {
    const state = this.store.sql<string>('SELECT state FROM claims WHERE task = ?').pluck().get(task);
    if (state) return parse(state);
    return { task, worktree, started: false, patterns: [], found: new Map(), kept: new Map(), checkpoints: new Map() };
  }

  in(worktree: string | null): Claim[] {
    const select = `SELECT state FROM claims WHERE state ->> 'worktree' IS ?`;
    return this.store.sql<string>(select).pluck().all(worktree).map(parse);
  }

  beside({ task, worktree }: Claim): Claim[] {
    return this.in(worktree).filter((other) => other.task !== task);
  }

  /** A write. */
  save(claim: Claim): void {
    const state = JSON.stringify(claim, (_key, value) => (value instanceof Map ? [...value] : value));
    this.store.sql('INSERT OR REPLACE INTO claims VALUES (?, ?)').run(claim.task, state);
  }

  /** A write. */
  drop(task: string): void {
    this.store.sql('DELETE FROM claims WHERE task = ?').run(task);
  }
}
