/** Runs one command, and gives its output. */
export type Step = (command: string, input?: Record<string, unknown>) => Promise<any>;

/** The commands of a working day, in an order in which each has something to do. It leaves nothing open. */
export async function tellStory(step: Step, round: string): Promise<void> {
  const from = 'D';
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
  await step('state.set', { path: 'notes.part1.timed', value: round });
  await step('state.update', { values: { 'notes.part2.timed': round, 'notes.part3.timed': round } });
  await step('state.unset', { path: 'notes.part1.timed' });
  await step('chat.send', { from, text: `Round ${round} is going well.` });
  for (const read of ['task.show', 'task.why', 'landing.diff']) await step(read, { task });
  for (const read of ['hub.status', 'task.board', 'task.list', 'lock.list', 'state.get', 'chat.history', 'agent.list'])
    await step(read);
  await step('task.done', { from, task, text: 'Nothing needed changing.' });

  const given = `GIVEN-${round}`;
  await step('task.assign', { to: from, task: given, title: 'Import orders' });
  await step('task.fail', { from, task: given, reason: 'There is no sample.' });
  const { id: bound } = await step('task.create', { title: `Nightly job ${round}` });
  await step('runs.bind', { task: bound, ref: 'job 7' });
  await step('runs.finalize', { task: bound, exitCode: 0 });
}
