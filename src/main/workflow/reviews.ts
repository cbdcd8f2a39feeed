import { MINUTE_MS } from '../../shared/days';
import { type DesignReview, type Feature, openIssues } from '../../shared/feature';
import { HUB } from '../../shared/names';
import { reviewRequest, revisionRequest } from './briefs';
import type { Parts } from './parts';
import { pass } from './steps';

/** One review and two verifications. What is still open then is the person's to judge. */
const MAX_ROUNDS = 3;
const REVIEW_MS = 15 * MINUTE_MS;
const MAX_REPORT_CHARS = 20_000;
/** Only a report that says nothing else clears a design: "OK, but…" is an issue. */
const NO_ISSUES =
  /^(ok|okay|lgtm|none|no(issues|objections|concerns)(found)?|looksgood(tome)?|approved|verified|(没有?|无)(问题|异议)?|通过|同意)$/;

const isWaiting = ({ verdict }: DesignReview): boolean => verdict === 'waiting';

/** Whether the member has the request, and still owes its answer. */
export function isAtWork({ bus }: Parts, review: DesignReview): boolean {
  return isWaiting(review) && bus.hasLeftQueue(review.message);
}

function showWaiting({ tasks }: Parts, { id, reviews }: Feature): void {
  const names = reviews.filter(isWaiting).map(({ agent }) => agent);
  tasks.setWaiting(id, `waits for ${names.join(', ')} to review the design`);
}

/** A write: has the members review a first design, or those who objected verify a revision. */
export function startReviews(parts: Parts, feature: Feature): void {
  const { features, config, bus, clock, store } = parts;
  const round = (feature.reviews.at(-1)?.round ?? 0) + 1;
  const earlier = new Map(openIssues(feature).map(({ agent, text }) => [agent, text]));
  const asked = config.agents
    .filter(({ name }) => name !== config.coordinator && (round === 1 || earlier.has(name)))
    .map(({ name: agent }): DesignReview => {
      const [type, text] = [round === 1 ? 'review' : 'verify', reviewRequest(feature, earlier.get(agent))] as const;
      const { id: message } = bus.send({ type, from: HUB, to: [agent], task: feature.id, text });
      return { agent, round, message, verdict: 'waiting', text: '' };
    });
  if (asked.length === 0) {
    pass(parts, feature.id, 'design');
    return;
  }
  const reviews = [...feature.reviews, ...asked];
  showWaiting(parts, features.update(feature.id, { reviews, reviewsDueAt: clock.now() + REVIEW_MS }));
  store.emit('workflow.advanced', { task: feature.id, step: 'design' });
}

/** A write: ends the round, and takes back the requests that are still open. */
export function closeReviews({ features, bus, store }: Parts, { id, reviews }: Feature): Feature {
  for (const { agent, message } of reviews.filter(isWaiting)) {
    bus.receipts.withdraw(agent, [message], 'the review is over');
    store.emit('workflow.reviewed', { task: id, agent, verdict: 'silent' });
  }
  const closed = reviews.map((review): DesignReview => (isWaiting(review) ? { ...review, verdict: 'silent' } : review));
  return features.update(id, { reviews: closed, reviewsDueAt: null });
}

function conclude(parts: Parts, reviewed: Feature): void {
  const feature = closeReviews(parts, reviewed);
  const issues = openIssues(feature);
  if ((issues[0]?.round ?? MAX_ROUNDS) >= MAX_ROUNDS) pass(parts, feature.id, 'design');
  else parts.tasks.sendBack(feature.id, revisionRequest(feature, issues));
}

function record(parts: Parts, feature: Feature, review: DesignReview, words: string): void {
  const text = words.trim().slice(0, MAX_REPORT_CHARS).toWellFormed();
  const isClear = NO_ISSUES.test(text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  const verdict = !text ? 'silent' : isClear ? 'ok' : 'issues';
  const reviews = feature.reviews.map((one): DesignReview => (one === review ? { ...one, verdict, text } : one));
  const now = parts.features.update(feature.id, { reviews });
  parts.store.emit('workflow.reviewed', { task: feature.id, agent: review.agent, verdict });
  if (reviews.some(isWaiting)) showWaiting(parts, now);
  else conclude(parts, now);
}

/** Takes the members' answers, however they come, and lets none of them hold the chain up for ever. */
export function gatherReviews(parts: Parts): void {
  const { store, features, clock, life, agents, bus } = parts;
  const underReview = (): Feature[] => features.at('design').filter(({ reviewsDueAt }) => reviewsDueAt !== null);
  const answer = (agent: string, text: string, isFor: (feature: Feature, review: DesignReview) => boolean): void => {
    for (const feature of underReview()) {
      const review = feature.reviews.find((one) => isWaiting(one) && one.agent === agent && isFor(feature, one));
      if (review) record(parts, feature, review, text);
    }
  };

  store.within('message.stored', ({ data: { type, from, task, corr, text } }) => {
    if (!task || (type !== 'report' && type !== 'say')) return;
    answer(from, text, ({ id }, { message }) => (type === 'say' ? corr === message : features.find(task)?.id === id));
  });
  // A model that answers in prose has still answered. One that asked a question back has not yet.
  store.within('agent.turn_ended', ({ data: { agent, messages, text, error } }) => {
    if (error || messages.length === 0) return;
    answer(
      agent,
      text,
      ({ id }, review) => isAtWork(parts, review) && bus.latest(id, ['clarify', 'answer'])?.from !== agent,
    );
  });
  store.within('message.failed', ({ data }) => answer(data.agent, '', (_, { message }) => message === data.message));

  const expire = (): void => {
    for (const feature of agents.halted ? [] : underReview()) {
      if (Number(feature.reviewsDueAt) <= clock.now()) conclude(parts, feature);
    }
  };
  const arm = (): void => {
    for (const { reviewsDueAt } of underReview()) {
      clock.at(Number(reviewsDueAt), () => store.record('ending a design review', expire));
    }
  };
  /** Time in which the team could not work does not count. */
  const resume = (): void => {
    for (const { id } of underReview()) features.update(id, { reviewsDueAt: clock.now() + REVIEW_MS });
  };
  store.atOpening(resume);
  store.within('team.resumed', resume);
  life.onStart(arm);
  store.after('team.resumed', arm);
  store.after('workflow.advanced', ({ data }) => data.step === 'design' && arm());
}
