import type { Proof, Question } from '../../shared/api/landing';
import type { Version } from '../git/trees';
import type { Store } from '../store/store';

/** A commit that exists and may or may not be on the branch yet. It is stored first, so that it lands once. */
export interface Pending {
  purpose: 'land' | 'revert';
  branch: string;
  from: string | null;
  to: string;
  worktree: string | null;
  /** The task's versions, before any commit hook rewrote them. */
  files: [string, Version][];
}

/** Where a reported task stands on its way to a commit. */
export interface Case {
  task: string;
  /** Counts reports and retries. What was found out in one attempt says nothing about the next. */
  attempt: number;
  report: string;
  stage: Proof['stage'];
  question: Question | null;
  /** Its work as last gathered, which is what the person and the reviewer are shown. */
  work: { base: string | null; tree: string; content: string; unlocked: string[] } | null;
  /** The content that the person approved; `next` until the work is gathered. */
  approved: string | null;
  /** The person approved knowing that checks fail. */
  waived: boolean;
  /** The person's answer for the files that held changes of theirs. */
  ownChanges: { choice: 'leave_out' | 'include'; paths: string[] } | null;
  /** Files that the person let pass: one too large stays out, and a manifest goes in with other tasks' edits. */
  excused?: string[];
  /** Failures since the person last sent it back. */
  failures: number;
  failedReviews: number;
  /** The review that was asked for, and how often the reviewer has ended without a verdict. */
  request: { content: string; reviewer: string; message: string; empty: number } | null;
  /** A request that was withdrawn unanswered. Its reviewer may still be at work on that content. */
  withdrawn: { content: string; reviewer: string } | null;
  pending: Pending | null;
  commit: (NonNullable<Proof['commit']> & { parent: string | null }) | null;
}

const BLANK: Omit<Case, 'task'> = {
  attempt: 0,
  report: '',
  stage: null,
  question: null,
  work: null,
  approved: null,
  waived: false,
  ownChanges: null,
  failures: 0,
  failedReviews: 0,
  request: null,
  withdrawn: null,
  pending: null,
  commit: null,
};

export class Cases {
  constructor(private readonly store: Store) {}

  of(task: string): Case {
    const state = this.store.sql<string>('SELECT state FROM cases WHERE task = ?').pluck().get(task);
    return state ? JSON.parse(state) : { task, ...BLANK };
  }

  open(): Case[] {
    const states = this.store.sql<string>('SELECT state FROM cases WHERE open').pluck().all();
    return states.map((state) => JSON.parse(state));
  }

  /** A write. */
  update(task: string, changes: Partial<Case>): Case {
    const before = this.of(task);
    const after = { ...before, ...changes };
    const open = Number(after.stage !== null || after.pending !== null);
    this.store.sql('INSERT OR REPLACE INTO cases VALUES (?, ?, ?)').run(task, open, JSON.stringify(after));
    if (after.stage !== before.stage) this.store.emit('landing.staged', { task, stage: after.stage });
    if (JSON.stringify(after.work) !== JSON.stringify(before.work)) this.store.emit('landing.files_changed', { task });
    return after;
  }
}
