import { hasEnded, type Task, type TaskStatus } from './task';

export const STEPS = ['analyze', 'design', 'confirm', 'schedule', 'execute', 'aggregate'] as const;
export type Step = (typeof STEPS)[number];

/** What one member was asked about one version of the design, and said. */
export interface DesignReview {
  agent: string;
  /** The first round reviews the design, and later ones verify a revision. */
  round: number;
  /** The id of the request. */
  message: string;
  verdict: 'waiting' | 'ok' | 'issues' | 'silent';
  text: string;
}

export interface TaskOutcome extends Pick<Task, 'id' | 'title' | 'owner' | 'status' | 'conclusion' | 'unchecked'> {
  files: string[];
  checks: { name: string; passed: boolean; coverage: number | null }[];
  reviews: { reviewer: string; passed: boolean; score: number }[];
  commit: string | null;
}

export interface FeatureReport {
  tasks: TaskOutcome[];
  /** Of planning and building together. */
  tokens: number;
  /** Null where no token has a price. */
  costUsd: number | null;
  unpricedTokens: number;
}

/** One sentence on its way to commits. It has one card on the board, whose id it shares. */
export interface Feature {
  id: string;
  text: string;
  /** What the hub found in the repository. */
  facts: string;
  /** The steps that were asked for, and those of them that are behind it. */
  wanted: Step[];
  passed: Step[];
  /** Null when no step that was asked for is left. */
  step: Step | null;
  analysis: string | null;
  /** The design template as it was when the feature began. */
  template: string;
  design: string | null;
  reviews: DesignReview[];
  /** While members review: when the chain goes on without those who have not answered. */
  reviewsDueAt: number | null;
  /** `ahead` is --design-approved. */
  approved: 'person' | 'ahead' | null;
  report: FeatureReport | null;
}

export interface FeatureSummary extends Pick<Feature, 'id' | 'step'> {
  title: string;
  /** Its card's. */
  status: TaskStatus;
  createdAt: number;
}

export interface FeatureView extends Feature, FeatureSummary {
  /** The same as `id`, for `--task`. */
  task: string;
  /** What happens now, or why it ended. */
  waiting: string | null;
  tasks: Task[];
}

/** The objections that the last round of reviews left standing. */
export function openIssues({ reviews }: Pick<Feature, 'reviews'>): DesignReview[] {
  return reviews.filter(({ round, verdict }) => round === reviews.at(-1)?.round && verdict === 'issues');
}

export function stateOfStep(
  { step, status, passed, wanted, report }: FeatureView,
  one: Step,
): 'passed' | 'current' | 'stopped' | 'ahead' | 'unasked' {
  if (one === step) return hasEnded(status) ? 'stopped' : 'current';
  if (one === 'execute' && report && status === 'failed') return 'stopped';
  if (passed.includes(one)) return 'passed';
  return wanted.includes(one) ? 'ahead' : 'unasked';
}
