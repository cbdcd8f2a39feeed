import type { Day } from './day';

const from = 'D';

export async function workOnTask({ step, round }: Day): Promise<void> {
  const { id: task } = await step('task.create', { title: `Export orders ${round}`, files: [`new/${round}.js`] });
  await step('task.update', { task, priority: 'high' });
  await step('task.dispatch', { task, agent: from });
  const mail = await step('message.inbox', { from });
  await step('message.ack', { from, messages: mail.map(({ id }: any) => id) });
  await step('task.progress', { from, task, percent: 40, step: 'Writing' });
  await step('lock.acquire', { from, task, files: [`new/${round}.test.js`] });
  await step('lock.release', { from, task, files: [`new/${round}.test.js`] });
  await step('message.clarify', { from, task, text: 'Which columns?' });
  await step('message.answer', { task, text: 'All of them.' });
  await step('message.send', { from, to: ['MAIN'], text: 'Nearly there.' });
  await step('message.report', { from, task, text: 'It exports.' });
  await step('task.review', { task, to: ['C'], text: 'Are the columns right?' });
  await step('message.verify', { task, to: ['C'], text: 'They are now.' });
  await step('task.notify', { task, interface: 'GET /orders.csv', changeType: 'add' });
  for (const read of ['task.show', 'task.why', 'event.trace']) await step(read, { task });
  await step('task.done', { from, task, text: 'Nothing needed changing.' });
}

export async function handOutTasks({ step, call, round }: Day): Promise<void> {
  const given = `GIVEN-${round}`;
  await step('task.assign', { from: 'MAIN', to: from, task: given, title: 'Import orders' });
  await step('task.fail', { from, task: given, reason: 'There is no sample.' });

  const { id: task } = await call('task.create', { title: `Search orders ${round}`, owner: from });
  await step('task.claim', { from, task });
  const subtasks = ['index', 'query', 'page'].map((title) => ({ title, owner: from, files: [`new/${title}.js`] }));
  await step('task.split', { from, task, subtasks });
  await step('task.checkOverdue');
  await call('task.update', { task, status: 'cancelled' });
}

export async function bindRun({ step, call, repo, round }: Day): Promise<void> {
  const { id: task } = await call('task.create', { title: `Nightly job ${round}` });
  repo.write('.git/job.log', 'ok 1 - the orders are exported\n'.repeat(500));
  await step('runs.bind', { task, ref: 'job 7', log: '.git/job.log' });
  await step('runs.logs', { task });
  await step('runs.finalize', { task, exitCode: 0 });
}
