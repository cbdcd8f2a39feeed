import type { Run } from '../../shared/api/runs';
import type { Agents } from '../agents';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Tasks } from '../tasks';
import type { Terminals } from '../terminals';
import type { Ledger } from './ledger';

/** The features that runs stand on. */
export interface Below {
  git: Git;
  terminals: Terminals;
  tasks: Tasks;
  agents: Agents;
}

export type Parts = Core & Below & { ledger: Ledger };

/** A run as its runtime gets it. */
export interface Job {
  run: Run;
  /** Its private folder, which exists. */
  dir: string;
  log: string;
  /** Aborts when the run has been ended from outside, or the hub stops. */
  signal: AbortSignal;
  /** The tools that it was refused. */
  denied: Set<string>;
  /** Records that it really runs, which moves its task to Doing. */
  began(facts: Pick<Run, 'cwd'> & Partial<Run>): Promise<void>;
}

/** How a run ended by itself. */
export interface Ending {
  exitCode: number | null;
  /** Why it failed, whatever its exit code. */
  error?: string;
  /** Its last words, or the end of its output. */
  text?: string;
  /** When, if that was before the hub noticed. */
  at?: number;
  rateLimited?: boolean;
}
