import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { DAY_MS, MINUTE_MS } from '../../shared/days';

test("a run's output goes after 30 days, and its conclusion stays", async () => {
  const t = await testHub();
  const run = (command: string) =>
    t.call('task.dispatch', { title: 'Job', agent: 'A', runtime: 'process', command, wait: true });
  await run('echo old');
  const clock = manualClock(Date.now() + 31 * DAY_MS);
  await t.restart({ clock });
  await run('echo new');
  await clock.advance(MINUTE_MS);
  await expect.poll(() => readdirSync(join(t.hub.project.dataDir, 'runs'))).toEqual(['R2']);
  expect((await t.call('runs.logs', { task: 'T1' })).text).toContain('kept for 30 days');
  expect((await t.call('runs.logs', { task: 'T2' })).text).toBe('new\n');
  expect(t.hub.tasks.get('T1').conclusion).toBe('old');
});
