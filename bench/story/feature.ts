import type { Day } from './day';

const PLAN = [
  { id: 'api', title: 'Add the route', owner: 'D', files: ['new/api'], success_criteria: 'It returns CSV' },
  { id: 'page', title: 'Add the link', owner: 'A', files: ['new/page'], success_criteria: 'It saves' },
];

export async function planFeature({ step, call, round }: Day): Promise<void> {
  const { text: design } = await step('workflow.template');
  await step('workflow.set_template', { text: design });
  const { id: feature } = await step('workflow.analyze', { feature: `Export each value ${round}` });
  const handIn = (text: string) => call('task.done', { from: 'MAIN', task: feature, text });
  await call('task.fail', { from: 'MAIN', task: feature, reason: 'It ran out of time.' });
  await step('workflow.retry', { feature });
  await handIn('It touches the API.');
  await step('workflow.design', { requirement: feature });
  await handIn(design);
  for (const from of ['A', 'B', 'C', 'D']) await call('message.report', { from, task: feature, text: 'OK' });
  await step('workflow.amend', { feature, text: `${design}Nor any later.\n` });
  await step('task.approve', { task: feature });
  await step('workflow.schedule', { task: feature });
  await handIn(JSON.stringify(PLAN));
  await step('workflow.run', { task: feature });
  await step('workflow.show', { feature });
  await call('task.update', { task: feature, status: 'cancelled' });
}
