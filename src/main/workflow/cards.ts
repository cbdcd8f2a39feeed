import type { Feature } from '../../shared/feature';
import { Refusal } from '../../shared/refusal';
import { hasEnded } from '../../shared/task';
import type { Parts } from './parts';
import { schedule } from './plan';
import { closeReviews, startReviews } from './reviews';
import { CONFIRM, ENDED, keyOf, pass } from './steps';
import { checkDesign } from './template';

const WRITTEN_STEPS: Feature['step'][] = ['analyze', 'design', 'schedule'];

/** A write: checks and stores what the coordinator handed in. */
function take(parts: Parts, feature: Feature, text: string): void {
  const { id, step, template } = feature;
  if (!text.trim()) throw new Refusal('invalid', `The step ${step} hands in a text, and this had none.`);
  if (step === 'analyze') pass(parts, id, step, { analysis: text });
  else if (step === 'design') {
    checkDesign(template, text);
    startReviews(parts, parts.features.update(id, { design: text }));
  } else if (step === 'schedule') {
    schedule(parts, feature, text);
    pass(parts, id, step);
  } else throw new Refusal('conflict', `${id} is at a step that takes no result.`);
}

/** A write, on the person's word alone. A design that members still review may be approved too. */
function approve(parts: Parts, feature: Feature): void {
  const { id, step, reviewsDueAt } = feature;
  if (step !== 'confirm' && reviewsDueAt === null) {
    throw new Refusal(
      'conflict',
      `${id} has no design that waits for approval. \`team feature show ${id}\` shows its step.`,
    );
  }
  pass(parts, closeReviews(parts, feature).id, step ?? 'confirm', { approved: 'person' });
}

/** Keeps each feature in step with what the coordinator and the person do to its card. */
export function followCards(parts: Parts): void {
  const { store, features, tasks, attention } = parts;

  store.within('task.submitted', ({ data: { task, text } }) => {
    try {
      take(parts, features.get(task), text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.code, `${error.message}\nNothing was taken. Mend it, and report ${task} done again.`, {
        keep: () => tasks.log(task, `Result refused: ${error.message}`),
      });
    }
  });
  for (const type of ['task.dispatched', 'task.queued'] as const) {
    store.within(type, ({ data: { task } }) => {
      const feature = features.find(task);
      if (!feature || WRITTEN_STEPS.includes(feature.step)) return;
      throw new Refusal(
        'conflict',
        `${task} is a feature with no step for an agent to take now. To try its failed tasks again: team feature retry ${task}`,
      );
    });
  }
  store.within('task.approved', ({ data: { task } }) => {
    const feature = features.find(task);
    if (feature) approve(parts, feature);
  });
  attention.onAnswer(CONFIRM, ({ task = '' }, action, text = '') => {
    if (action === 'send_back') tasks.sendBack(task, text);
    else if (action === 'cancel') tasks.cancel(task, 'the design was turned down');
    else {
      tasks.log(task, 'Approved');
      approve(parts, features.get(task));
    }
  });

  store.within('task.moved', ({ data: { task: id, title, from, to, reason } }) => {
    const feature = features.find(id);
    if (!feature?.step) return;
    attention.clear(keyOf(id));
    if (from === 'review' && feature.reviewsDueAt !== null) closeReviews(parts, feature);
    if (from === 'review' && feature.step === 'confirm' && !hasEnded(to)) {
      if (feature.passed.includes('schedule')) {
        throw new Refusal('conflict', `The plan of ${id} is on the board already. Change its tasks, or cancel ${id}.`);
      }
      features.update(id, { step: 'design', passed: feature.passed.filter((step) => step !== 'design') });
      store.emit('workflow.advanced', { task: id, step: 'design' });
    }
    if (to === 'done') features.update(id, { step: null, wanted: feature.passed });
    if (to !== 'failed') return;
    tasks.cancelParts(id);
    const entry = { title: `${id} failed at ${feature.step}: ${title}`, detail: reason, task: id };
    attention.raise({
      key: keyOf(id),
      kind: ENDED,
      ...entry,
      actions: ['retry', 'dismiss'],
      data: { view: 'workflow' },
    });
  });
}
