export const landingCommands = {};

export interface ReviewItem {
  /** The checklist item's short name. */
  item: string;
  pass: boolean;
  evidence: string;
}

export interface LandingEvents {
  /** `task` is null for a run that no task asked for. `coverage` is in percent, and `output` only the last lines. */
  'check.finished': { task: string | null; name: string; passed: boolean; coverage: number | null; output: string };
  /** `agent` is the author, and `score` runs from 0 to 10. */
  'review.recorded': {
    task: string;
    agent: string | null;
    reviewer: string;
    round: number;
    passed: boolean;
    score: number;
    items: ReviewItem[];
  };
  'landing.committed': { task: string; agent: string | null; commit: string; branch: string; files: string[] };
}
