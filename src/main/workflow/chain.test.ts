import { expect, test } from 'vitest';
import { DESIGN, featureHub, planned } from '../../../test/feature';

const FEATURE = 'Export orders as CSV';
const PLAN = [planned('api', 'backend', ['src/api']), planned('page', 'A', ['src/page.js'], ['api'])];
const files = { 'src/api/orders.js': 'export const orders = [];\n', 'src/page.js': '' };

test('the chain holds its order through a restart at every step, and builds nothing before approval', async () => {
  const t = await featureHub({ files });
  const stepAfterRestart = async () => t.restart().then(async () => (await t.show()).step);
  const { facts } = await t.call('workflow.run', { task: FEATURE });
  expect(facts).toContain('mention export, orders, csv: src/api/orders.js (1)');
  expect(await stepAfterRestart()).toBe('analyze');
  expect(await t.call('message.list', {})).toMatchObject([{ to: ['MAIN'], text: expect.stringContaining(facts) }]);
  await expect(t.call('task.approve', { task: 'T1' })).rejects.toMatchObject({ code: 'conflict' });
  await t.handIn('It touches the API.');
  expect(await stepAfterRestart()).toBe('design');
  await t.passDesign();
  expect(await stepAfterRestart()).toBe('confirm');

  const main = t.as('MAIN');
  for (const attempt of [
    () => main('task.approve', { task: 'T1' }),
    () => t.call('task.approve', { task: 'T1', from: 'MAIN' }),
    () => main('attention.answer', { key: 'feature:T1', action: 'approve' }),
    () => main('workflow.run', { task: 'T1', designApproved: true }),
    () => t.as('A')('workflow.run', { task: 'Something else' }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'forbidden' });
  }
  await expect(main('task.update', { task: 'T1', status: 'done' })).rejects.toMatchObject({ code: 'conflict' });
  expect(await t.show()).toMatchObject({ step: 'confirm', approved: null, tasks: [] });

  await t.call('task.approve', { task: 't1' });
  expect([await stepAfterRestart(), t.needs()]).toEqual(['schedule', []]);
  await t.handIn(`Here it is:\n\`\`\`json\n${JSON.stringify({ tasks: PLAN })}\n\`\`\``);
  expect(await stepAfterRestart()).toBe('execute');
  expect((await t.show()).tasks).toMatchObject([
    { id: 'T2', owner: 'B', dispatch: 'sent', successCriteria: 'It works' },
    { id: 'T3', owner: 'A', dispatch: 'queued', dependencies: ['T2'] },
  ]);
  for (const task of ['T2', 'T3']) await t.call('task.update', { task, status: 'done' });
  await t.restart();
  await expect.poll(t.show).toMatchObject({ status: 'done', report: { tasks: [{ unchecked: true }, {}] } });
  expect(t.needs()).toMatchObject([{ detail: expect.stringContaining('2 of 2 tasks done') }]);
});

test('each step runs alone, and a later command goes on from it', async () => {
  const t = await featureHub({ files });
  await expect(t.call('workflow.analyze', { feature: FEATURE, path: '..' })).rejects.toThrow('outside the project');
  await expect(t.call('workflow.analyze', { feature: FEATURE, path: 'nope' })).rejects.toThrow('no "nope"');
  expect((await t.call('workflow.analyze', { feature: FEATURE, path: 'src/api' })).facts).toContain('in src/api: 1');
  await t.handIn('It touches the API.');
  expect(await t.show()).toMatchObject({ status: 'done', step: null, analysis: 'It touches the API.' });

  expect(await t.call('workflow.design', { requirement: ' export ORDERS as csv' })).toMatchObject({ id: 'T1' });
  expect((await t.lastMail('MAIN'))!.text).toContain('It touches the API.');
  const waiting = t.call('workflow.design', { requirement: FEATURE, wait: true });
  await t.passDesign();
  expect(await waiting).toMatchObject({ id: 'T1', step: 'confirm' });
  await t.call('attention.answer', { key: 'feature:T1', action: 'approve' });

  await t.call('workflow.schedule', { task: 'T1' });
  await t.handIn(PLAN);
  expect(await t.show()).toMatchObject({ status: 'done', tasks: [{ dispatch: null }, { dispatch: null }] });
  expect(await t.call('workflow.schedule', { task: 'T1' })).toMatchObject({ status: 'done', tasks: { length: 2 } });
  await expect(t.call('workflow.run', { task: 'T2' })).rejects.toThrow('team dispatch T2');
  expect(await t.call('workflow.run', { task: FEATURE })).toMatchObject({ id: 'T1', step: 'execute' });

  await t.call('task.update', { task: 'T1', status: 'cancelled' });
  expect((await t.show()).tasks.map(({ status }) => status)).toEqual(['cancelled', 'cancelled']);
  await expect(t.call('workflow.run', { task: 'T1' })).rejects.toThrow('cancelled');
  expect((await t.call('workflow.run', { task: FEATURE })).id).toBe('T4');
});

test('a plan made with no design is confirmed before it runs', async () => {
  const t = await featureHub();
  await t.call('workflow.schedule', { task: FEATURE });
  await t.handIn(PLAN);
  expect(await t.call('workflow.run', { task: FEATURE })).toMatchObject({ step: 'confirm', status: 'review' });
  await expect(t.as('MAIN')('task.dispatch', { task: 'T2' })).rejects.toThrow('may not hand out work');
  expect(await t.call('workflow.run', { task: FEATURE, designApproved: true })).toMatchObject({ step: 'execute' });
});

test("a design follows the project's template, and the person can send it back or rewrite it", async () => {
  const t = await featureHub({ files: { '.team/design-template.md': '\ufeff# Design\r\n## API\r\n\r\n## 回滚\r\n' } });
  await t.call('workflow.design', { requirement: FEATURE });
  await expect(t.handIn(DESIGN)).rejects.toThrow('lacks these sections: ## API, ## 回滚.');
  await expect(t.handIn('## 回滚\n## API')).rejects.toThrow('must begin with its section "API"');
  await t.handIn('# Export\n### 1. **api** (v2)\n## 回滚\n');
  for (const agent of ['A', 'B']) await t.report(agent, 'LGTM!');

  await t.call('attention.answer', { key: 'feature:T1', action: 'send_back', value: 'Add paging.' });
  expect([(await t.show()).step, (await t.lastMail('MAIN'))!.text]).toEqual([
    'design',
    expect.stringContaining('paging'),
  ]);
  await t.handIn('## API\npaged\n## 回滚');
  expect(await t.show()).toMatchObject({ step: 'confirm', approved: null });
  await t.call('workflow.amend', { feature: 'T1', text: '## API\nmine\n## 回滚' });
  expect(t.needs()[0]!.detail).toContain('mine');
});

test('a failed task ends in a report that names it, and trying again ends in another', async () => {
  const t = await featureHub();
  await t.call('workflow.run', { task: FEATURE, designApproved: true });
  await t.as('MAIN')('task.fail', { task: 'T1', reason: 'I cannot read the code' });
  expect(t.needs()).toMatchObject([{ title: expect.stringContaining('failed at analyze') }]);
  await t.call('workflow.retry', { feature: 'T1' });
  await t.handIn('Small.');
  await t.passDesign();
  await t.handIn(PLAN);
  await t.as('B')('task.fail', { task: 'T2', reason: 'No database' });
  await expect.poll(t.show).toMatchObject({ status: 'failed', waiting: 'T2, T3 did not finish' });
  expect(t.needs()[0]!.detail).toMatch(/T2 .*failed\n {2}No database\nT3 .*not started/);

  await expect(t.call('task.dispatch', { task: 'T1' })).rejects.toThrow('team feature retry T1');
  await t.call('attention.answer', { key: 'feature:T1', action: 'retry' });
  expect(await t.show()).toMatchObject({ step: 'execute', report: null, tasks: [{ dispatch: 'sent' }, {}] });
  for (const task of ['T2', 'T3']) await t.call('task.update', { task, status: 'done' });
  await expect.poll(t.show).toMatchObject({ status: 'done', passed: { length: 6 } });
});
