import { type Feature, STEPS, type Step } from '../../shared/feature';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';
import { retry } from './execution';
import type { Parts } from './parts';
import { advance } from './steps';
import { readTemplate } from './template';

const MAX_TITLE_CHARS = 120;

/** The steps that each command asks for, and the one that it is about. */
export const GOALS = {
  analyze: { main: 'analyze', steps: ['analyze'] },
  design: { main: 'design', steps: ['design', 'confirm'] },
  schedule: { main: 'schedule', steps: ['schedule'] },
  run: { main: 'execute', steps: STEPS },
} as const satisfies Record<string, { main: Step; steps: readonly Step[] }>;

export type Goal = (typeof GOALS)[keyof typeof GOALS];

/** The chain never goes back for a step that it has gone past, but nothing is built unconfirmed. */
function widened({ wanted, passed, step }: Feature, goal: Goal): Step[] {
  const reached = STEPS.findLastIndex((one) => one === step || passed.includes(one));
  const asked: readonly Step[] = goal.steps;
  return STEPS.filter(
    (one, index) => wanted.includes(one) || (asked.includes(one) && (index > reached || one === 'confirm')),
  );
}

/** The feature that these words name or describe, unless the words ask anew for what is done. */
export function findEarlier({ features, tasks }: Parts, text: string, goal: Goal): Feature | undefined {
  const named = features.find(text.trim());
  const feature = named ?? features.worded(text);
  const task = tasks.find(feature?.id ?? text.trim());
  if (!feature && task)
    throw new Refusal('invalid', `${task.id} is a task, not a feature. Start it with \`team dispatch ${task.id}\`.`);
  if (!feature || !task) return undefined;
  const isOver =
    task.status === 'cancelled' || (!named && task.status === 'done' && feature.passed.includes(goal.main));
  if (!isOver && widened(feature, goal).includes(goal.main)) return feature;
  if (!named) return undefined;
  throw new Refusal(
    'conflict',
    `${task.id} is past that step, or cancelled. Give the feature in words to begin a new one.`,
  );
}

function create(parts: Parts, text: string, facts: string): Feature {
  const { features, tasks, config } = parts;
  const { id } = tasks.create({ title: oneLine(text, MAX_TITLE_CHARS), owner: config.coordinator, kind: 'step' });
  const template = readTemplate(parts, /\p{Script=Han}/u.test(text) ? 'zh' : 'en');
  const results = { analysis: null, design: null, reviews: [], reviewsDueAt: null, approved: null, report: null };
  return features.put({ id, text: text.trim(), facts, template, wanted: [], passed: [], step: null, ...results });
}

/** A write: begins a feature, or takes an earlier one further. It gives the id. */
export function start(parts: Parts, text: string, goal: Goal, facts: string, designApproved?: boolean): string {
  const { features, tasks } = parts;
  const earlier = findEarlier(parts, text, goal) ?? create(parts, text, facts);
  const approved = earlier.approved ?? (designApproved ? 'ahead' : null);
  const feature = features.update(earlier.id, { wanted: widened(earlier, goal), approved });
  const isLeft = feature.wanted.length > feature.passed.length;
  if (tasks.get(feature.id).status === 'failed') retry(parts, feature);
  else if ((feature.step === null && isLeft) || (feature.step === 'confirm' && approved)) advance(parts, feature.id);
  return feature.id;
}
