import { setTimeout as pause } from 'node:timers/promises';
import { seeded } from '../test/seeded';
import { expect, test } from './support/app';
import { startWorkload, WORKERS, WORKLOAD } from './support/workload';

const KILLS = Number(process.env.CRASH_KILLS ?? 10);
const SEED = Number(process.env.CRASH_SEED ?? 1);

test(`five agents' work holds together through ${KILLS} kills of the hub, agents and window`, async ({
  launch,
  newPage,
}) => {
  test.setTimeout(240_000 + KILLS * 10_000);
  const app = await launch({ ...WORKLOAD, page: false });
  const { team } = app;
  const workload = startWorkload(app);
  const random = seeded(SEED);
  const openWindow = async () => {
    const page = await newPage();
    await page.goto((await team.api('hub.link')).link);
    await expect(page.getByRole('region', { name: 'Board' })).toBeVisible();
    return page;
  };
  let page = await openWindow();

  const victims = {
    async hub() {
      await app.kill();
      await app.start();
    },
    async agent() {
      const name = WORKERS[Math.floor(random() * WORKERS.length)];
      const pidOf = async () => (await team.api('agent.list')).find((agent: any) => agent.name === name).pid;
      await expect.poll(pidOf, { intervals: [50] }).toBeTruthy();
      process.kill(await pidOf(), 'SIGKILL');
    },
    async window() {
      const session = await page.context().newCDPSession(page);
      await Promise.all([page.waitForEvent('crash'), void session.send('Page.crash').catch(() => {})]);
      await page.context().close();
      page = await openWindow();
    },
  };
  const order = ['hub', 'agent', 'hub', 'window', 'hub'] as const;
  for (let kill = 0; kill < KILLS; kill++) {
    // The pause picks the moment. Nothing that is asserted depends on it.
    await pause(random() * 1800);
    await victims[order[kill % order.length]!]();
  }

  const totals = await workload.finish();
  expect(totals.commits).toBeGreaterThan(0);
  console.log(totals);
});
