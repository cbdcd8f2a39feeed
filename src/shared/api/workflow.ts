import { z } from 'zod';
import type { FeatureSummary, FeatureView, Step } from '../feature';
import { table } from '../text';
import { type CommandSpec, command, field, returns } from './define';
import { printFeature } from './feature-printing';

const MAX_FEATURE_CHARS = 20_000;

const sentence = field.text.max(MAX_FEATURE_CHARS).describe('the feature in words, or the id of one to go on with');
const feature = field.task.describe('the feature, such as T1');
const common = {
  path: z.string().min(1).max(4096).optional().describe('the folder to look at; by default the whole project'),
  wait: z.boolean().optional().describe('return only when it has ended, or waits for approval'),
  timeout: field.timeout,
};
const refreshOn = ['workflow.', 'task.'];

function starting<Shape extends z.ZodRawShape>(
  name: string,
  help: string,
  input: Shape,
): CommandSpec<Shape & typeof common, FeatureView> {
  return command({
    help,
    kind: 'write',
    callers: 'anyone',
    input: { ...input, ...common },
    output: returns<FeatureView>(),
    cli: { name, print: printFeature, failed: ({ status }) => status === 'failed' || status === 'cancelled' },
  });
}

export const workflowCommands = {
  'workflow.analyze': starting('analyze', "Have the coordinator work out a feature's impact", { feature: sentence }),
  'workflow.design': starting('design', 'Have a feature designed and reviewed, for you to approve', {
    requirement: sentence,
  }),
  'workflow.schedule': starting('schedule', 'Have a feature split into tasks, without starting them', {
    task: sentence,
  }),
  'workflow.run': starting('run', 'Take a feature through analysis, design, approval, plan, work and report', {
    task: sentence,
    designApproved: z.boolean().optional().describe('do not stop for your approval of the design (the person only)'),
  }),
  'workflow.list': command({
    help: 'List the latest features',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<FeatureSummary[]>(),
    cli: {
      name: 'feature list',
      print: (all) =>
        all.length === 0
          ? 'No features yet. Start one with `team run --task "…"`.'
          : table([
              ['ID', 'STATUS', 'STEP', 'FEATURE'],
              ...all.map((one) => [one.id, one.status, one.step, one.title]),
            ]),
    },
    refreshOn,
  }),
  'workflow.show': command({
    help: "Show a feature's analysis, design, reviews, tasks and report",
    kind: 'read',
    callers: 'anyone',
    input: { feature },
    output: returns<FeatureView>(),
    cli: { name: 'feature show', args: ['feature'], print: printFeature },
    refreshOn,
  }),
  'workflow.retry': command({
    help: 'Try again the step at which a feature failed, or its failed tasks',
    kind: 'write',
    callers: 'person',
    input: { feature },
    output: returns<FeatureView>(),
    cli: { name: 'feature retry', args: ['feature'], print: printFeature },
  }),
  'workflow.amend': command({
    help: 'Replace a design that waits for your approval with your own text',
    kind: 'write',
    callers: 'person',
    input: { feature, text: field.text.describe('the whole design') },
    output: returns<FeatureView>(),
    cli: { name: 'feature amend', args: ['feature'], print: ({ id }) => `The design of ${id} is now your text.` },
  }),
  'workflow.template': command({
    help: 'Print the template that designs follow',
    kind: 'read',
    callers: 'anyone',
    input: { language: z.enum(['en', 'zh']).default('en').describe('of the built-in template') },
    output: returns<{ text: string }>(),
    cli: { name: 'feature template', print: ({ text }) => text },
    refreshOn: ['workflow.template_changed'],
  }),
  'workflow.set_template': command({
    help: 'Write .team/design-template.md',
    kind: 'write',
    callers: 'person',
    input: { text: sentence.describe('the template') },
    output: returns<{ path: string }>(),
    cli: { name: 'feature set-template', print: ({ path }) => `Wrote ${path}` },
  }),
};

export interface WorkflowEvents {
  /** `task` is the feature's card. `step` is null once no step that was asked for is left. */
  'workflow.advanced': { task: string; step: Step | null };
  'workflow.reviewed': { task: string; agent: string; verdict: 'ok' | 'issues' | 'silent' };
  'workflow.amended': { task: string };
  'workflow.template_changed': Record<never, never>;
}
