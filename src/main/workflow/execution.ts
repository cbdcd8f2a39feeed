import { printReport } from '../../shared/api/feature-printing';
import type { Feature, FeatureReport, TaskOutcome } from '../../shared/feature';
import { Refusal } from '../../shared/refusal';
import { hasEnded, type TaskRecord } from '../../shared/task';
import { PERSON } from '../core/identity';
import type { Parts } from './parts';
import { advance, ENDED, keyOf, pass } from './steps';

const AS_PERSON = { caller: PERSON };

/** Whether every task has ended, or waits for one that can no longer be done. */
function hasSettled(all: readonly TaskRecord[]): boolean {
  const lost = new Set(all.filter(({ status }) => hasEnded(status) && status !== 'done').map(({ id }) => id));
  for (const id of lost) {
    for (const task of all) if (task.status === 'todo' && task.dependencies.includes(id)) lost.add(task.id);
  }
  return all.every(({ id, status }) => status === 'done' || lost.has(id));
}

async function outcomeOf({ commands }: Parts, task: TaskRecord): Promise<TaskOutcome> {
  const { id, title, owner, status, conclusion, unchecked, outputs } = task;
  const { checks, reviews, commit } = await commands.call('landing.proof', { task: id }, AS_PERSON);
  return {
    ...{ id, title, owner, status, conclusion, unchecked },
    files: commit ? outputs : [],
    checks: checks.map(({ name, passed, coverage }) => ({ name, passed, coverage })),
    reviews: reviews.map(({ reviewer, passed, score }) => ({ reviewer, passed, score })),
    commit: commit?.id ?? null,
  };
}

async function reportOn(parts: Parts, id: string): Promise<FeatureReport> {
  const all = parts.tasks.list({ parent: id });
  const spent = await Promise.all(
    [id, ...all.map((task) => task.id)].map(
      async (task) => (await parts.commands.call('usage.report', { task }, AS_PERSON)).total,
    ),
  );
  const sum = (key: 'tokens' | 'costUsd' | 'unpricedTokens'): number =>
    spent.reduce((total, one) => total + (one[key] ?? 0), 0);
  return {
    tasks: await Promise.all(all.map((task) => outcomeOf(parts, task))),
    tokens: sum('tokens'),
    costUsd: spent.some(({ costUsd }) => costUsd !== null) ? sum('costUsd') : null,
    unpricedTokens: sum('unpricedTokens'),
  };
}

/** A write. A task that was cancelled and held up no other is the person's choice, and no failure. */
function conclude(parts: Parts, { id, passed }: Feature, report: FeatureReport): void {
  const { features, tasks, attention } = parts;
  const unfinished = report.tasks
    .filter(({ status }) => status !== 'done' && status !== 'cancelled')
    .map((task) => task.id);
  if (unfinished.length === 0) pass(parts, id, 'aggregate', { report });
  else {
    features.update(id, { report, step: null, passed: [...passed, 'aggregate'] });
    tasks.move(id, 'failed', { reason: `${unfinished.join(', ')} did not finish` });
  }
  const { title, status } = tasks.get(id);
  attention.raise({
    key: keyOf(id),
    kind: ENDED,
    title: `${id} ${status === 'done' ? 'is built' : 'is only partly built'}: ${title}`,
    detail: printReport(report),
    task: id,
    actions: status === 'done' ? ['dismiss'] : ['retry', 'dismiss'],
    data: { view: 'workflow' },
  });
}

/** A write: takes a feature that was reported on back to its work, so that it is reported on anew. */
function reopen({ features, tasks, store }: Parts, { id, passed }: Feature): void {
  const before = passed.filter((step) => step !== 'execute' && step !== 'aggregate');
  features.update(id, { report: null, step: 'execute', passed: before });
  tasks.move(id, 'doing');
  store.emit('workflow.advanced', { task: id, step: 'execute' });
}

/** A write: tries again the step at which a feature failed, or the tasks that did. */
export function retry(parts: Parts, feature: Feature): void {
  const { status } = parts.tasks.get(feature.id);
  if (status !== 'failed')
    throw new Refusal('conflict', `${feature.id} is ${status}, so there is nothing to try again.`);
  if (feature.report) reopen(parts, feature);
  advance(parts, feature.id);
}

/** Writes the report once nothing more can happen. The step is stored, so a crash before that only delays it. */
export function followExecution(parts: Parts): void {
  const { store, features, tasks, life, log, attention } = parts;
  const isLive = ({ id }: Feature): boolean => !hasEnded(tasks.get(id).status);

  const aggregate = async ({ id }: Feature): Promise<void> => {
    const report = await reportOn(parts, id);
    await store.write(() => {
      const feature = features.get(id);
      if (feature.step === 'aggregate' && isLive(feature)) conclude(parts, feature, report);
    });
  };
  const look = (): void => {
    for (const feature of features.at('aggregate').filter(isLive)) log.background('reporting', aggregate(feature));
    for (const { id } of features.at('execute').filter(isLive)) {
      const isOver = (): boolean => features.get(id).step === 'execute' && hasSettled(tasks.list({ parent: id }));
      if (isOver()) store.record('ending the work', () => isOver() && pass(parts, id, 'execute'));
    }
  };
  life.onStart(look);
  store.after('workflow.advanced', look);
  store.after('task.moved', ({ data }) => hasEnded(data.to) && tasks.get(data.task).parent && look());

  store.within('task.moved', ({ data: { task, from, to } }) => {
    const feature = hasEnded(from) && !hasEnded(to) ? features.find(tasks.get(task).parent) : undefined;
    if (feature?.passed.includes('execute')) reopen(parts, feature);
  });
  attention.onAnswer(ENDED, ({ task = '' }, action) => action === 'retry' && retry(parts, features.get(task)));
}
