import type { ReviewItem } from '../../shared/api/landing';
import { tellsOfTurns } from '../../shared/config/team';
import { HUMAN, sameName } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { forbidden } from '../core/violation';
import type { Case } from './cases';
import type { Parts } from './parts';
import {
  checklistFor,
  dropRequest,
  hasGivenUp,
  howToAnswer,
  MAX_EMPTY_REVIEWS,
  requestReview,
  reviewsOf,
} from './review';

function refuseStranger({ store, bus }: Parts, task: TaskRecord, reviewer: string): void {
  const asked = reviewer === HUMAN || bus.latest(task.id, ['review'], reviewer);
  if (asked && reviewer !== task.owner) return;
  const detail =
    reviewer === task.owner
      ? `${task.id} is ${reviewer}'s own work, so their verdict does not count.`
      : `Nobody asked ${reviewer} to review ${task.id}.`;
  const allowed = 'Another agent or the person decides.';
  throw forbidden(store, { agent: reviewer, task: task.id, kind: 'review', detail, allowed });
}

/** A reviewer who has not yet heard that the work changed is judging the earlier version. */
function refuseOutdated({ bus }: Parts, { task, work, request, withdrawn }: Case, reviewer: string): void {
  if (withdrawn?.reviewer !== reviewer || withdrawn.content === work?.content) return;
  if (request && bus.hasLeftQueue(request.message)) return;
  throw new Refusal(
    'conflict',
    `${task} has changed since you were asked. You get a new request by mail; answer that.`,
  );
}

/** The answers in the checklist's order and spelling: one for each item, and no others. */
function matchChecklist(parts: Parts, task: TaskRecord, answers: ReviewItem[]): ReviewItem[] {
  const names = Object.keys(checklistFor(parts, task));
  const items = names.flatMap((item) => {
    const answer = answers.find((candidate) => sameName(candidate.item, item));
    return answer ? { ...answer, item } : [];
  });
  if (items.length === names.length && answers.length === names.length) return items;
  throw new Refusal(
    'invalid',
    `A verdict answers exactly these items, once each: ${names.join(', ')}. ${howToAnswer(parts, task)}`,
  );
}

/** Takes verdicts, and notices a reviewer who ends without one. `resume` has a task looked at again. */
export function takeVerdicts(parts: Parts, resume: (task: string) => void): void {
  const { commands, store, clock, config, bus, tasks, cases } = parts;

  commands.write('landing.verdict', (input, { caller: { name: reviewer } }) => {
    const task = tasks.get(input.task);
    refuseStranger(parts, task, reviewer);
    const now = cases.of(task.id);
    if (!now.stage || !now.work) {
      throw new Refusal(
        'conflict',
        `${task.id} has no reported work to judge now. Send findings with \`team report\`.`,
      );
    }
    refuseOutdated(parts, now, reviewer);
    const items = matchChecklist(parts, task, input.items);
    const passed = items.every(({ pass }) => pass);
    const [round, { score }] = [reviewsOf(parts, now).length + 1, input];
    store
      .sql('INSERT INTO reviews VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
      .run(
        task.id,
        now.attempt,
        now.work.content,
        reviewer,
        round,
        Number(passed),
        score,
        JSON.stringify(items),
        clock.now(),
      );
    const asked = bus.latest(task.id, ['review'], reviewer);
    cases.update(task.id, { failedReviews: now.failedReviews + Number(!passed), request: null });
    if (asked) bus.receipts.markProcessed(reviewer, [asked.id], 'gave a verdict');
    dropRequest(parts, now, `${reviewer} gave a verdict`);
    if (now.request?.reviewer === reviewer) cases.update(task.id, { withdrawn: null });
    tasks.log(task.id, `Review ${passed ? 'passed' : 'failed'}, ${score}/10`);
    store.emit('review.recorded', { task: task.id, agent: task.owner, reviewer, round, passed, score, items });
    resume(task.id);
    return { task: task.id, passed };
  });

  const countEmpty = (now: Case, times = 1): void => {
    if (!now.request || hasGivenUp(now)) return;
    const { reviewer } = now.request;
    const empty = now.request.empty + times;
    const counted = cases.update(now.task, { request: { ...now.request, empty } });
    if (hasGivenUp(counted)) resume(now.task);
    else requestReview(parts, counted, reviewer, empty);
  };
  const awaiting = (task: string | null, message: string): Case | undefined => {
    const now = task ? cases.of(task) : undefined;
    return now?.request?.message === message ? now : undefined;
  };

  // A launched agent may acknowledge first and judge later in the same turn. For the others there are no turns.
  store.within('agent.turn_ended', ({ data }) => {
    if (data.error) return;
    for (const now of cases.open()) {
      if (now.request?.reviewer !== data.agent) continue;
      // A turn that carries on after an interruption has the request from the turn before it.
      if (data.messages.includes(now.request.message) || bus.hasLeftQueue(now.request.message)) countEmpty(now);
    }
  });
  store.within('message.processed', ({ data }) => {
    const hasTurns = tellsOfTurns(config.findAgent(data.agent)?.engine);
    const now = data.type === 'review' && !hasTurns ? awaiting(data.task, data.message) : undefined;
    if (now) countEmpty(now);
  });
  store.within('message.failed', ({ data }) => {
    const now = awaiting(data.task, data.message);
    if (now) countEmpty(now, MAX_EMPTY_REVIEWS);
  });
}
