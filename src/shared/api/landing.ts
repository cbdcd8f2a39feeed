import { z } from 'zod';
import { statusInWords, type TaskStatus } from '../task';
import { table } from '../text';
import { command, field, list, returns } from './define';

export interface ReviewItem {
  /** The checklist item's short name. */
  item: string;
  pass: boolean;
  evidence: string;
}

export interface Review {
  reviewer: string;
  round: number;
  passed: boolean;
  /** From 0 to 10. */
  score: number;
  items: ReviewItem[];
  /** The files were edited afterwards, so it no longer counts. */
  outdated: boolean;
  at: number;
}

export interface CheckRun {
  name: string;
  command: string;
  passed: boolean;
  /** It fails without the task's files too. */
  failsOnHead: boolean;
  coverage: number | null;
  /** Why a configured report gave no figure. */
  coverageProblem: string | null;
  output: string;
  durationMs: number;
}

export interface LineComment {
  id: number;
  path: string;
  line: number;
  text: string;
  sent: boolean;
}

/** What the person is asked to decide about a reported task. */
export type Question = 'unproven' | 'failing' | 'review' | 'own_changes' | 'files' | 'branch' | 'stuck';

/** The evidence for a task, and how far it has come on the way to a commit. */
export interface Proof {
  task: string;
  status: TaskStatus;
  /** What happens now, while the task is in review. */
  stage: 'queued' | 'checking' | 'reviewing' | 'held' | 'asking' | 'committing' | null;
  /** The same, in words. */
  waiting: string | null;
  checks: CheckRun[];
  reviews: Review[];
  comments: LineComment[];
  commit: { id: string; branch: string; revertedBy: string | null } | null;
}

export interface TaskDiff {
  files: string[];
  /** Changed since the task began, under no lock, and so not part of it. */
  unlocked: string[];
  patch: string;
  /** The patch was cut short. */
  truncated: boolean;
}

const task = field.task;
const mark = (passed: boolean): string => (passed ? 'pass' : 'FAIL');

function printCheck({ name, passed, failsOnHead, coverage, coverageProblem, output }: CheckRun): string {
  const facts = [failsOnHead && 'fails on HEAD too', coverage !== null && `coverage ${coverage}%`, coverageProblem];
  return [[`Check ${name}: ${mark(passed)}`, ...facts].filter(Boolean).join(' · '), ...(passed ? [] : [output])].join(
    '\n',
  );
}

function printReview({ reviewer, round, passed, score, items, outdated }: Review): string {
  const head = `Review ${round} by ${reviewer}: ${mark(passed)}, ${score}/10${outdated ? ' (edited since)' : ''}`;
  return `${head}\n${table(items.map(({ item, pass, evidence }) => [mark(pass), item, evidence]))}`;
}

function printProof({ task, status, waiting, checks, reviews, commit }: Proof): string {
  const reverted = commit?.revertedBy ? `, reverted by ${commit.revertedBy.slice(0, 7)}` : '';
  return [
    `${task} is ${statusInWords(status)}.${waiting ? ` ${waiting}` : ''}`,
    ...checks.map(printCheck),
    ...reviews.map(printReview),
    ...(commit ? [`Committed as ${commit.id.slice(0, 7)} on ${commit.branch}${reverted}.`] : []),
  ].join('\n\n');
}

function printDiff({ patch, unlocked, truncated }: TaskDiff): string {
  return [
    patch || 'The task has changed no files.',
    ...(truncated ? ['The diff is cut short here.'] : []),
    ...(unlocked.length > 0 ? [`Changed under no lock, and so not part of it: ${unlocked.join(', ')}`] : []),
  ].join('\n\n');
}

export const landingCommands = {
  'landing.proof': command({
    help: "Show a task's checks, reviews and commit",
    kind: 'read',
    callers: 'anyone',
    input: { task },
    output: returns<Proof>(),
    cli: { name: 'proof', args: ['task'], print: printProof },
    refreshOn: ['landing.', 'check.', 'review.', 'task.moved'],
  }),
  'landing.diff': command({
    help: 'Show what a task has changed',
    kind: 'read',
    callers: 'anyone',
    input: { task },
    output: returns<TaskDiff>(),
    cli: { name: 'diff', args: ['task'], print: printDiff },
    refreshOn: ['landing.files_changed', 'landing.committed', 'snapshot.restored', 'task.moved', 'agent.turn_ended'],
  }),
  'landing.verdict': command({
    help: 'Answer the checklist of a review that you were asked for',
    kind: 'write',
    callers: 'anyone',
    input: {
      task,
      score: z.number().min(0).max(10).describe('from 0 to 10'),
      items: list(z.strictObject({ item: z.string().trim(), pass: z.boolean(), evidence: field.text })).describe(
        'JSON: [{"item","pass","evidence"}], one for each checklist item',
      ),
    },
    output: returns<{ task: string; passed: boolean }>(),
    cli: { name: 'verdict', args: ['task'], print: ({ task, passed }) => `Review of ${task}: ${mark(passed)}.` },
  }),
  'landing.comment': command({
    help: "Comment on a line of a task's diff",
    kind: 'write',
    callers: 'person',
    input: {
      task,
      path: z.string().min(1).max(4096).describe('the file'),
      line: z.number().int().min(1).describe('the line in its new version'),
      text: field.text.describe('the comment'),
    },
    output: returns<LineComment>(),
    cli: {
      name: 'comment',
      args: ['task'],
      print: ({ sent }) => (sent ? 'Sent to the owner.' : 'Kept until you send the task back or approve it.'),
    },
  }),
  'landing.uncomment': command({
    help: 'Remove a comment that has not been sent',
    kind: 'write',
    callers: 'person',
    input: { task, comment: z.number().int() },
    output: returns<null>(),
  }),
  'landing.send_back': command({
    help: 'Return a task in review to its owner, with your comments',
    kind: 'write',
    callers: 'person',
    input: { task, text: field.text.optional().describe('what to change') },
    output: returns<{ task: string }>(),
    cli: { name: 'send-back', args: ['task'], print: ({ task }) => `Sent ${task} back.` },
  }),
  'landing.adopt': command({
    help: 'Make changed files that are under no lock part of a task',
    kind: 'write',
    callers: 'person',
    input: { task, files: list(z.string().min(1)).min(1).describe('the files, as `team diff` lists them') },
    output: returns<{ task: string; files: string[] }>(),
    cli: { name: 'adopt', args: ['task'], print: ({ task, files }) => `${task} now includes ${files.join(', ')}.` },
  }),
  'landing.revert': command({
    help: "Undo a task's commit with a new commit",
    kind: 'write',
    callers: 'person',
    input: { task },
    output: returns<{ task: string; commit: string }>(),
    cli: { name: 'revert', args: ['task'], print: ({ task, commit }) => `Reverted ${task} in ${commit.slice(0, 7)}.` },
  }),
};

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
  'landing.staged': { task: string; stage: Proof['stage'] };
  'landing.files_changed': { task: string };
  'landing.commented': { task: string; path: string; line: number; removed?: boolean };
  /** A locked file changed while its holder, `agent`, ran no tool. */
  'landing.intruded': { task: string; agent: string; paths: string[] };
  'landing.committed': { task: string; agent: string | null; commit: string; branch: string; files: string[] };
  'landing.reverted': { task: string; commit: string };
}
