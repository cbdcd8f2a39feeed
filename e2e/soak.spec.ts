import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from './support/app';
import { startWorkload, WORKLOAD } from './support/workload';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const SAMPLES = 12;
/** The project's history, which is kept and so grows with the work done. */
const HISTORY = ['hub.db', 'journal', 'runs', 'backups'];

test('memory, descriptors and scratch space level off under steady work', async ({ launch }) => {
  test.setTimeout(600_000 + MINUTES * 60_000);
  const app = await launch({ ...WORKLOAD, page: 'browser' });
  const { pid } = app.team.address()!;
  const dataDir = join(app.repo.root, '.git', 'bullpen');
  const kilobytes = (...args: string[]) => Number.parseInt(String(execFileSync('du', ['-sk', ...args, dataDir])), 10);
  const session = await app.page.context().newCDPSession(app.page);
  const workload = startWorkload(app);

  const samples = [];
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await pause((MINUTES * 60_000) / SAMPLES);
    await session.send('HeapProfiler.collectGarbage');
    samples.push({
      tasks: workload.dispatched.length,
      hubMb: Math.round(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024),
      pageHeapMb: Math.round((await session.send('Runtime.getHeapUsage')).usedSize / 2 ** 20),
      descriptors: readdirSync(`/proc/${pid}/fd`).length,
      scratchKb: kilobytes(...HISTORY.map((name) => `--exclude=${name}`)),
      databaseKb: Math.round(statSync(join(dataDir, 'hub.db')).size / 1024),
      allKb: kilobytes(),
    });
  }
  console.table(samples);
  console.log(await workload.finish());

  // Work in flight moves each figure up and down, so the low of the last third is held to the high of the middle one.
  const [middle, last] = [samples.slice(SAMPLES / 3, -SAMPLES / 3), samples.slice(-SAMPLES / 3)];
  for (const figure of ['hubMb', 'pageHeapMb', 'descriptors', 'scratchKb'] as const) {
    const before = Math.max(...middle.map((sample) => sample[figure]));
    expect(Math.min(...last.map((sample) => sample[figure])), figure).toBeLessThanOrEqual(before * 1.1);
  }
});
