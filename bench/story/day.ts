import type { Repo } from '../../test/repo';

/** Runs one command, and gives its output. */
export type Call = (command: string, input?: Record<string, unknown>) => Promise<any>;

/** What each part of the story works with. A part gives every command something to do, and leaves nothing open. */
export interface Day {
  /** Timed, through the interface that is being measured. */
  step: Call;
  /** Not timed: it sets the scene for a step. */
  call: Call;
  repo: Repo;
  /** Differs from round to round. */
  round: string;
}
