import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { DAY_MS, MINUTE_MS } from '../../shared/days';

test("a run's output goes after 30 days, and its conclusion stays", async () => {
  const t = await testHub();
  await t.call('task.dispatch', { title: 'Job', agent: 'A', runtime: 'process', command: 'echo old', wait: true });
  const logs = async () => (await t.call('runs.logs', { task: 'T1' })).text;
  const clock = manualClock(Date.now() + 29.5 * DAY_MS);
  await t.restart({ clock });
  await clock.advance(MINUTE_MS);
  expect(await logs()).toBe('old\n');
  await clock.advance(DAY_MS);
  await expect.poll(() => readdirSync(join(t.hub.project.dataDir, 'runs'))).toEqual([]);
  expect(await logs()).toContain('kept for 30 days');
  expect(t.hub.tasks.get('T1').conclusion).toBe('old');
});
