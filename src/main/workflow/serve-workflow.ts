import { mkdirSync } from 'node:fs';
import type { Feature, FeatureSummary, FeatureView } from '../../shared/feature';
import { Refusal } from '../../shared/refusal';
import { hasEnded } from '../../shared/task';
import type { Call } from '../core/commands';
import { writeWhole } from '../core/write-whole';
import { waitFor } from '../store/wait-for';
import { retry } from './execution';
import { gatherFacts } from './facts';
import type { Parts } from './parts';
import { findEarlier, GOALS, type Goal, start } from './start';
import { askToConfirm } from './steps';
import { checkDesign, readTemplate, templatePath } from './template';

const MOST_LISTED = 100;

interface Options {
  path?: string;
  wait?: boolean;
  timeout: number;
  designApproved?: boolean;
}

function summaryOf({ tasks }: Parts, { id, step }: Pick<Feature, 'id' | 'step'>): FeatureSummary {
  const { title, status, createdAt } = tasks.get(id);
  return { id, step, title, status, createdAt };
}

function viewOf(parts: Parts, id: string): FeatureView {
  const { features, tasks } = parts;
  const feature = features.get(id);
  const { status, waiting, conclusion } = tasks.view(id);
  return {
    ...feature,
    ...summaryOf(parts, feature),
    task: feature.id,
    waiting: status === 'failed' || status === 'cancelled' ? conclusion : waiting,
    tasks: tasks.list({ parent: feature.id }).map((task) => tasks.view(task.id)),
  };
}

interface Starting<Input> {
  before(input: Input, call: Call<FeatureView>): Promise<string>;
  run(input: Input, call: Call<FeatureView>, facts: string): FeatureView;
  after(first: FeatureView, input: Input, call: Call<FeatureView>): FeatureView | Promise<FeatureView>;
}

function starting<Input extends Options>(parts: Parts, goal: Goal, textOf: (input: Input) => string): Starting<Input> {
  return {
    async before(input, { caller, cwd }) {
      const { coordinator } = parts.config;
      if (caller.kind !== 'person' && input.designApproved) {
        throw new Refusal('forbidden', 'Only the person may approve a design. Leave out --design-approved.');
      }
      if (caller.kind !== 'person' && caller.name !== coordinator) {
        throw new Refusal('forbidden', `Only the person and ${coordinator} plan features. Write to one of them.`);
      }
      return findEarlier(parts, textOf(input), goal)?.facts ?? gatherFacts(parts, textOf(input), input.path, cwd);
    },
    run: (input, _call, facts) => viewOf(parts, start(parts, textOf(input), goal, facts, input.designApproved)),
    after(first, { wait, timeout }, { signal }) {
      if (!wait) return first;
      const { id } = first;
      const message = (): string =>
        `${id} is still at ${parts.features.get(id).step} after ${timeout} s. It goes on without you.`;
      return waitFor(parts, {
        on: ['workflow.', 'task.moved'],
        signal,
        timeout: { seconds: timeout, message, details: { task: id } },
        look() {
          const { step, status } = summaryOf(parts, parts.features.get(id));
          return step === 'confirm' || hasEnded(status) ? viewOf(parts, id) : undefined;
        },
      });
    },
  };
}

export function serveWorkflow(parts: Parts): void {
  const { commands, features, tasks, store, project } = parts;
  type With<Key extends string> = Options & Record<Key, string>;
  commands.write(
    'workflow.analyze',
    starting(parts, GOALS.analyze, (input: With<'feature'>) => input.feature),
  );
  commands.write(
    'workflow.design',
    starting(parts, GOALS.design, (input: With<'requirement'>) => input.requirement),
  );
  commands.write(
    'workflow.schedule',
    starting(parts, GOALS.schedule, (input: With<'task'>) => input.task),
  );
  commands.write(
    'workflow.run',
    starting(parts, GOALS.run, (input: With<'task'>) => input.task),
  );

  commands.read('workflow.list', () => features.latest(MOST_LISTED).map((feature) => summaryOf(parts, feature)));
  commands.read('workflow.show', ({ feature }) => viewOf(parts, feature));
  commands.write('workflow.retry', ({ feature }) => {
    retry(parts, features.get(feature));
    return viewOf(parts, feature);
  });
  commands.write('workflow.amend', ({ feature, text }) => {
    const { id, step, design, template } = features.get(feature);
    if (step !== 'confirm' || design === null || tasks.get(id).status !== 'review') {
      throw new Refusal('conflict', `${id} has no design that waits for approval.`);
    }
    checkDesign(template, text);
    askToConfirm(parts, features.update(id, { design: text }));
    store.emit('workflow.amended', { task: id });
    return viewOf(parts, id);
  });

  commands.read('workflow.template', ({ language }) => ({ text: readTemplate(parts, language) }));
  commands.write('workflow.set_template', ({ text }) => {
    mkdirSync(project.teamDir, { recursive: true });
    writeWhole(templatePath(parts), text, { flush: true });
    store.emit('workflow.template_changed', {});
    return { path: templatePath(parts) };
  });
}
