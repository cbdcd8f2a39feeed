import type { Review, ReviewItem } from '../../shared/api/landing';
import type { ReviewRule } from '../../shared/config/landing';
import { goesBy, HUB } from '../../shared/names';
import { isShell, type TaskRecord } from '../../shared/task';
import { paragraphs } from '../../shared/text';
import type { Case } from './cases';
import type { Ask, Outcome } from './outcome';
import type { Parts } from './parts';

export const MAX_EMPTY_REVIEWS = 2;
const DEFAULT_ROUNDS = 3;
const DEFAULT_CHECKLIST = {
  complete: 'It does all that the brief asks, and nothing else',
  correct: 'It has no fault that you can point to',
  tested: 'What changed is covered by tests, or needs none',
};

type Row = Omit<Review, 'items' | 'passed' | 'outdated'> & {
  items: string;
  passed: number;
  attempt: number;
  content: string;
};

function ruleFor({ config }: Parts, { owner }: TaskRecord): ReviewRule | undefined {
  const author = owner ? config.findAgent(owner) : undefined;
  return config.current.review.find(({ of }) => !of || (author && goesBy(author, of)));
}

export function checklistFor(parts: Parts, task: TaskRecord): Record<string, string> {
  const own = ruleFor(parts, task)?.checklist ?? {};
  return Object.keys(own).length > 0 ? own : DEFAULT_CHECKLIST;
}

export function howToAnswer(parts: Parts, task: TaskRecord): string {
  const checklist = Object.entries(checklistFor(parts, task));
  const example = JSON.stringify([{ item: checklist[0]?.[0], pass: true, evidence: '…' }]).replace(/]$/, ',…]');
  return `Answer each item, pass or fail, with evidence:
${checklist.map(([item, assertion]) => `- ${item}: ${assertion}`).join('\n')}

team verdict ${task.id} --score 0-10 --items '${example}'
Only that command counts as a verdict; prose does not.`;
}

function rowsOf({ store }: Parts, task: string): Row[] {
  return store.sql<Row>('SELECT * FROM reviews WHERE task = ? ORDER BY id').all(task);
}

export function reviewsOf(parts: Parts, { task, work }: Case): Review[] {
  return rowsOf(parts, task).map(({ reviewer, round, passed, score, items, content, at }) => ({
    reviewer,
    round,
    passed: Boolean(passed),
    score,
    items: JSON.parse(items),
    outdated: work !== null && content !== work.content,
    at,
  }));
}

function askPerson(question: 'review' | 'unproven', title: string, detail: string): Ask {
  return { kind: 'ask', question, title, detail, actions: ['approve', 'send_back'] };
}

function afterFailure(parts: Parts, now: Case, review: Row, rule: ReviewRule | undefined): Outcome {
  const items: ReviewItem[] = JSON.parse(review.items);
  const failed = items.filter(({ pass }) => !pass).map(({ item, evidence }) => `- ${item}: ${evidence}`);
  const text = `${review.reviewer}'s review failed, with a score of ${review.score}/10:\n${failed.join('\n')}`;
  const escalate = (title: string): Ask => ({ ...askPerson('review', title, text), actions: ['send_back', 'approve'] });
  if (review.attempt !== now.attempt) return escalate('It came back unchanged after a failed review.');
  const { owner, runtime } = parts.tasks.get(now.task);
  if (now.failedReviews >= (rule?.rounds ?? DEFAULT_ROUNDS) || !owner || isShell(runtime)) {
    return escalate(`It failed review, in round ${review.round}.`);
  }
  return { kind: 'revise', text, model: rule?.stronger_model };
}

/** A write: asks for a review of the present content, or asks again after an empty one. */
export function requestReview(parts: Parts, now: Case, reviewer: string, empty: number): void {
  const { bus, tasks, cases } = parts;
  const task = tasks.get(now.task);
  const text = [
    empty > 0 && 'Your last answer held no verdict.',
    `Review ${task.id} "${task.title}" by ${task.owner ?? 'the person'}. \`team diff ${task.id}\` shows the changes; if there are none, the report is the work. Edit nothing.`,
    task.brief && `Brief: ${task.brief}`,
    task.successCriteria && `Success criteria: ${task.successCriteria}`,
    now.report && `The author's report: ${now.report}`,
    howToAnswer(parts, task),
  ];
  dropRequest(parts, now, 'it was asked for again');
  const body = { checklist: checklistFor(parts, task) };
  const { id } = bus.send({
    type: 'review',
    from: HUB,
    to: [reviewer],
    task: task.id,
    text: paragraphs(...text),
    body,
  });
  cases.update(task.id, { request: { content: now.work?.content ?? '', reviewer, message: id, empty } });
}

/** A write. */
export function dropRequest({ bus, cases }: Parts, { task, request }: Case, why: string): void {
  if (!request) return;
  cases.update(task, { request: null, withdrawn: { content: request.content, reviewer: request.reviewer } });
  bus.receipts.withdraw(request.reviewer, [request.message], why);
}

export const hasGivenUp = ({ request }: Case): boolean => (request?.empty ?? 0) >= MAX_EMPTY_REVIEWS;

/** A write: what stands between checked work and its commit, if anything. */
export function reviewOutcome(parts: Parts, now: Case, checked: boolean): Outcome | undefined {
  const task = parts.tasks.get(now.task);
  const rule = ruleFor(parts, task);
  const content = now.work?.content;
  const review = rowsOf(parts, task.id).findLast((row) => row.content === content);
  if (review) return review.passed ? undefined : afterFailure(parts, now, review, rule);
  if (!rule) {
    if (checked) return undefined;
    return askPerson('unproven', 'No check or reviewer has passed its files.', `Read the diff: team diff ${task.id}`);
  }
  const reviewer = parts.config.agents.find((agent) => goesBy(agent, rule.by) && agent.name !== task.owner)?.name;
  if (!reviewer) {
    const detail = `team.yaml names ${rule.by} as the reviewer, and nobody reviews their own work.`;
    return askPerson('review', 'No other agent can review it.', detail);
  }
  if (now.request?.content !== content || now.request?.reviewer !== reviewer) requestReview(parts, now, reviewer, 0);
  else if (hasGivenUp(now))
    return askPerson('review', `${reviewer} gave no verdict.`, `Read the diff: team diff ${task.id}`);
  return { kind: 'wait', stage: 'reviewing', text: `Waits for ${reviewer}'s review.` };
}
