import { Serial } from '../core/serial';
import type { Change } from '../git/scanner';
import type { Version } from '../git/trees';
import { PatternIndex } from '../locks/pattern-index';
import { isGlob } from '../locks/patterns';
import type { Store } from '../store/store';

/** A change to a locked file that its holder did not make. */
export interface Intrusion {
  path: string;
  holder: Version;
  outsider: Version;
}

interface Found {
  version: Version;
  person: boolean;
  /** The person has changed lines that the task changed too. */
  entangled?: boolean;
  /** It changed after the task began and before the task locked it, so its agent's commands may have done that. */
  unclear?: boolean;
}

/** What tells an open task's changes from everyone else's. */
export interface Claim {
  task: string;
  /** The agent whose worktree holds the changes, or null for the project's own folder. */
  worktree: string | null;
  /** Whether `found` has been noted for that folder. */
  started: boolean;
  patterns: readonly string[];
  /** Files that were uncommitted when the task began or locked them. Those that no task explains are the person's. */
  found: Map<string, Found>;
  /** Its changes to files that it has unlocked, or that the person gave it, with the committed version they build on. */
  kept: Map<string, { version: Version; committed: Version }>;
  /** Locked files as they stood after their holder's last tool call. */
  checkpoints: Map<string, Version>;
  /** Oldest first, until the person has answered. */
  intrusions: Intrusion[];
}

function parse(state: string): Claim {
  const { found, kept, checkpoints, ...rest } = JSON.parse(state);
  return { ...rest, found: new Map(found), kept: new Map(kept), checkpoints: new Map(checkpoints) };
}

/** The file or folder that holds all that a pattern can match. */
export function fixedPart(pattern: string): string {
  return isGlob(pattern) ? pattern.replace(/\/?[^/]*[*?].*$/s, '') : pattern;
}

const indexes = new WeakMap<readonly string[], PatternIndex<string>>();

/** A list is indexed when it is first asked about, since it is mostly asked about many paths. */
export function isCovered({ patterns }: Pick<Claim, 'patterns'>, path: string): boolean {
  const index = indexes.get(patterns) ?? PatternIndex.of(patterns);
  indexes.set(patterns, index);
  return index.covering(path) !== undefined;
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
    const maps = { found: new Map(), kept: new Map(), checkpoints: new Map() };
    return { task, worktree, started: false, patterns: [], intrusions: [], ...maps };
  }

  /** Those of open tasks. */
  in(worktree: string | null): Claim[] {
    const select = 'SELECT state FROM claims WHERE open AND worktree IS ?';
    return this.store.sql<string>(select).pluck().all(worktree).map(parse);
  }

  /** The patterns alone, which spares reading what each task found. */
  lockedIn(worktree: string | null): Pick<Claim, 'task' | 'patterns'>[] {
    return this.store
      .sql<{ task: string; patterns: string }>(
        `SELECT task, patterns FROM claims WHERE open AND worktree IS ? AND patterns != '[]'`,
      )
      .all(worktree)
      .map(({ task, patterns }) => ({ task, patterns: JSON.parse(patterns) }));
  }

  /** Gives the function that finds another open task in the same folder that owns a path. */
  ownersBeside({ task, worktree }: Claim): (path: string) => Claim | undefined {
    const others = this.in(worktree).filter((other) => other.task !== task);
    const holders = new PatternIndex(others.flatMap((other) => other.patterns.map((one) => [one, other] as const)));
    const keepers = new Map(others.flatMap((other) => [...other.kept.keys()].map((path) => [path, other] as const)));
    return (path) => holders.covering(path) ?? keepers.get(path);
  }

  /** A write. */
  save(claim: Claim, open = true): void {
    const { task, worktree, found, kept, checkpoints } = claim;
    const state = JSON.stringify({ ...claim, found: [...found], kept: [...kept], checkpoints: [...checkpoints] });
    this.store
      .sql('INSERT OR REPLACE INTO claims VALUES (?, ?, ?, ?, ?)')
      .run(task, Number(open), worktree, JSON.stringify(claim.patterns), state);
  }

  /** A write. */
  drop(task: string): void {
    this.store.sql('DELETE FROM claims WHERE task = ?').run(task);
  }
}
