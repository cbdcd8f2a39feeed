import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { until } from '../test/team';
import { expect, test } from './support/app';
import { startWorkload, WORKLOAD } from './support/workload';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const SAMPLES = 12;
/** The project's history, which is kept and so grows with the work done. */
const HISTORY = ['hub.db', 'journal', 'runs', 'backups'];
const NODE_OPTIONS = `--expose-gc --require "${join(import.meta.dirname, 'support', 'memory-probe.cjs')}"`;

const megabytes = (bytes: number) => Math.round((bytes / 2 ** 20) * 10) / 10;
const kilobytes = (...args: string[]) => Number.parseInt(String(execFileSync('du', ['-sk', ...args])), 10);
const helpersOf = (pid: number) =>
  String(execFileSync('ps', ['-o', 'pid=,args=', '--ppid', String(pid)]))
    .split('\n')
    .flatMap((line) => (line.includes('-host.js') ? Number.parseInt(line, 10) : []));

/**
 * What these processes hold together after a full collection. A leak shows in `live` (objects and buffers) or in
 * `resident`. The rest of `resident` is bounded: V8's room for garbage, SQLite's page cache, and code.
 */
async function memoryOf(home: string, pids: number[]) {
  let [live, room, resident] = [0, 0, 0];
  for (const pid of pids) {
    const path = join(home, `memory-${pid}`);
    rmSync(path, { force: true });
    process.kill(pid, 'SIGUSR2');
    await until(() => existsSync(path));
    const { heapUsed, heapTotal, external, rss } = JSON.parse(readFileSync(path, 'utf8'));
    live += heapUsed + external;
    room += heapTotal - heapUsed;
    resident += rss;
  }
  return { live: megabytes(live), room: megabytes(room), resident: megabytes(resident) };
}

test('memory, descriptors and scratch space level off under steady work', async ({ launch }) => {
  test.setTimeout(600_000 + MINUTES * 60_000);
  const app = await launch({ ...WORKLOAD, page: 'browser', env: { NODE_OPTIONS } });
  const { repo } = app;
  const { pid } = app.team.address()!;
  const dataDir = join(repo.root, '.git', 'bullpen');
  const session = await app.page.context().newCDPSession(app.page);
  // Git would otherwise first pack its objects about when the run ends.
  repo.git('config', 'gc.auto', '500');
  const workload = startWorkload(app);

  const samples = [];
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await pause((MINUTES * 60_000) / SAMPLES);
    await session.send('HeapProfiler.collectGarbage');
    const [hub, helpers] = [await memoryOf(repo.home, [pid]), await memoryOf(repo.home, helpersOf(pid))];
    samples.push({
      tasks: workload.dispatched.length,
      hubLiveMb: hub.live,
      hubRoomMb: hub.room,
      hubMb: hub.resident,
      helpersLiveMb: helpers.live,
      helpersMb: helpers.resident,
      pageHeapMb: megabytes((await session.send('Runtime.getHeapUsage')).usedSize),
      descriptors: readdirSync(`/proc/${pid}/fd`).length,
      scratchKb: kilobytes(...HISTORY.map((name) => `--exclude=${name}`), dataDir),
      looseObjects: Number.parseInt(repo.git('count-objects'), 10),
      databaseKb: Math.round(statSync(join(dataDir, 'hub.db')).size / 1024),
      allKb: kilobytes(dataDir),
    });
  }
  console.table(samples);
  repo.git('config', 'gc.auto', '0');
  await until(() => !existsSync(join(repo.root, '.git', 'gc.pid')));
  console.log(await workload.finish());
  expect(repo.git('count-objects', '-v')).toContain('\ngarbage: 0');

  // Work in flight moves each figure up and down, so the low of the last third is held to the high of the middle one.
  const [middle, last] = [samples.slice(SAMPLES / 3, -SAMPLES / 3), samples.slice(-SAMPLES / 3)];
  const allowed = {
    hubLiveMb: 1.05,
    hubMb: 1.1,
    helpersLiveMb: 1.1,
    helpersMb: 1.1,
    pageHeapMb: 1.1,
    descriptors: 1.1,
    scratchKb: 1.1,
  };
  for (const figure of Object.keys(allowed) as (keyof typeof allowed)[]) {
    const before = Math.max(...middle.map((sample) => sample[figure]));
    expect
      .soft(Math.min(...last.map((sample) => sample[figure])), figure)
      .toBeLessThanOrEqual(before * allowed[figure]);
  }
});
