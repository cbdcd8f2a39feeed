import { until } from '../../test/team';
import type { Day } from './day';

/** A's work is reviewed by C. */
export const REVIEW_RULE = 'review:\n  - { of: A, by: C, checklist: { works: It works } }\n';

export async function landTask({ step, call, repo, round }: Day): Promise<void> {
  const [task, path, extra] = [`LAND-${round}`, `new/land-${round}.js`, `new/extra-${round}.js`];
  const reaches = (place: string) =>
    until(async () => {
      const { stage, status } = await call('landing.proof', { task });
      return [stage, status].includes(place);
    });
  const report = async () => {
    await call('task.done', { from: 'A', task, text: 'It is written.' });
    await reaches('reviewing');
  };

  await call('task.assign', { to: 'A', task, title: 'Total the orders', files: [path] });
  await call('message.inbox', { from: 'A' });
  repo.write(path, 'export const total = 1;\n'.repeat(200));
  repo.write(extra, 'export const extra = 1;\n');
  await step('landing.diff', { task });
  await step('landing.adopt', { task, files: [extra] });
  await report();
  const { id: comment } = await step('landing.comment', { task, path, line: 1, text: 'Why 1?' });
  await step('landing.uncomment', { task, comment });
  await step('landing.send_back', { task, text: 'Make it 2.' });
  await call('message.inbox', { from: 'A' });
  repo.write(path, 'export const total = 2;\n'.repeat(200));
  await report();
  await call('message.inbox', { from: 'C' });
  const items = [{ item: 'works', pass: true, evidence: 'Line 1' }];
  await step('landing.verdict', { from: 'C', task, score: 9, items });
  await reaches('done');
  await step('landing.proof', { task });
  await step('landing.revert', { task });
}

export async function restoreSnapshot({ step, call, repo, round }: Day): Promise<void> {
  const [task, path] = [`SNAP-${round}`, 'README.md'];
  repo.write(path, `Before ${round}\n`);
  await call('task.assign', { to: 'D', task, title: 'Reword the README', files: [path] });
  await call('task.update', { task, status: 'cancelled' });
  repo.write(path, `After ${round}\n`);
  const [{ id: snapshot }] = await step('snapshot.list');
  await step('snapshot.restore', { snapshot, files: [path] });
  await step('checkout.clean');
}
