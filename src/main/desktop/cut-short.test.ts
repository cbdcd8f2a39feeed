import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { cutShortBy } from './cut-short';

test('an agent at work in the background would be cut short, and a plain command would not', async () => {
  const { hub, call } = await testHub();
  await call('task.dispatch', { title: 'Build', agent: 'A', runtime: 'process', command: 'sleep 60' });
  await call('task.dispatch', { title: 'Think', agent: 'B', runtime: 'acp', command: 'sleep 60' });
  await expect.poll(() => call('runs.list', {})).toMatchObject([{ state: 'running' }, { state: 'running' }]);
  expect(await cutShortBy(hub)).toEqual(['B']);
  await call('task.update', { task: 'T1', status: 'cancelled' });
  await expect.poll(() => call('runs.list', {})).toHaveLength(1);
});
