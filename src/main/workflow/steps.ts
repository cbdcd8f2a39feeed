import { type Feature, openIssues, STEPS, type Step } from '../../shared/feature';
import { HUB } from '../../shared/names';
import { analysisBrief, designBrief, scheduleBrief } from './briefs';
import type { Parts } from './parts';
import { heldFor } from './plan';

export const CONFIRM = 'design';
export const ENDED = 'feature_ended';
/** A feature has one entry in Needs you at a time. */
export const keyOf = (id: string): string => `feature:${id}`;

function assign({ tasks, config }: Parts, id: string, brief: string): void {
  tasks.move(id, 'todo');
  tasks.describe(id, { brief });
  tasks.dispatch(id, { agent: config.coordinator, from: HUB });
}

/** A write: puts the design before the person, or the plan where there is no design. */
export function askToConfirm({ tasks, attention }: Parts, feature: Feature): void {
  const { id, design, reviews } = feature;
  const { title } = tasks.move(id, 'review');
  const plan = tasks
    .list({ parent: id })
    .map((task) => `${task.id} ${task.title} (${task.owner}): ${task.files.join(', ')}`);
  const silent = new Set(reviews.filter(({ verdict }) => verdict === 'silent').map(({ agent }) => agent));
  const detail = [
    ...openIssues(feature).map(({ agent, text }) => `${agent} still objects: ${text}`),
    ...(silent.size > 0 ? [`No answer from ${[...silent].join(', ')}.`] : []),
    design ?? plan.join('\n'),
  ];
  const what = design ? 'design' : 'plan';
  tasks.setWaiting(id, `the ${what} waits for your approval: team approve ${id}`);
  attention.raise({
    key: keyOf(id),
    kind: CONFIRM,
    title: `Confirm the ${what} of ${id}: ${title}`,
    detail: detail.join('\n\n'),
    task: id,
    actions: design ? ['approve', 'send_back', 'cancel'] : ['approve', 'cancel'],
    asks: { send_back: 'text' },
    data: { view: 'workflow' },
  });
}

function startWork({ tasks }: Parts, feature: Feature): void {
  tasks.move(feature.id, 'doing');
  for (const { id, status, dispatch, flags } of tasks.list({ parent: feature.id })) {
    if (flags.paused === heldFor(feature)) tasks.flag(id, 'paused', null);
    if (status === 'failed' || (status === 'todo' && !dispatch)) tasks.dispatch(id, { from: HUB });
  }
}

/** A write: begins the first step that is wanted and not behind the feature. With none left, its card is done. */
export function advance(parts: Parts, id: string): void {
  const { features, tasks, store, attention, config } = parts;
  const { wanted, passed } = features.get(id);
  const step = STEPS.find((one) => wanted.includes(one) && !passed.includes(one)) ?? null;
  const feature = features.update(id, { step, reviewsDueAt: null });
  attention.clear(keyOf(id));
  store.emit('workflow.advanced', { task: id, step });
  if (step === 'analyze') assign(parts, id, analysisBrief(feature));
  if (step === 'design') assign(parts, id, designBrief(feature));
  if (step === 'schedule') assign(parts, id, scheduleBrief(feature, config.agents));
  if (step === 'execute') startWork(parts, feature);
  if (step === null) tasks.move(id, 'done');
  if (step !== 'confirm') return;
  if (feature.approved) pass(parts, id, step);
  else askToConfirm(parts, feature);
}

/** A write: stores a step's result, and begins the next. */
export function pass(parts: Parts, id: string, step: Step, result: Partial<Feature> = {}): void {
  parts.features.update(id, { ...result, passed: [...parts.features.get(id).passed, step] });
  advance(parts, id);
}
