import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import type { Events, EventType } from '../../shared/api';
import { PERSON } from '../core/identity';
import { runCommandLine } from '../server/cli/run';

// Eight hours from UTC, so that a day counted in UTC shows.
process.env.TZ = 'Asia/Shanghai';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const TEAM = `version: 1
agents:
  A: { role: frontend, engine: manual }
  B: { role: backend, engine: manual }
  C: { role: test, engine: manual }
  D: { role: docs, engine: manual }
`;
const ROLES = { A: 'frontend', B: 'backend', C: 'test', D: 'docs' };

async function setUp(start = '2027-03-01T07:00') {
  const clock = manualClock(Date.parse(start));
  const world = await testHub({ team: TEAM, clock });
  let count = 0;
  const team = async (...args: string[]) => {
    const result = { out: '', exit: 0 };
    await runCommandLine(world.hub.commands, args, { caller: PERSON }, ({ out, err, exit }) => {
      result.out += out ?? err ?? '';
      result.exit = exit ?? 0;
    });
    return result;
  };
  const rows = async (...flags: string[]) => JSON.parse((await team('metrics', '--json', ...flags)).out);
  return Object.assign(world, {
    clock,
    team,
    rows,
    today: async () => (await rows())[0],
    emit: <Type extends EventType>(type: Type, data: Events[Type]) =>
      world.hub.store.write(() => world.hub.store.emit(type, data)),
    /** Each agent changes one field of its own so many times. */
    async change(times: Partial<Record<keyof typeof ROLES, number>>) {
      for (const [agent, role] of Object.entries(ROLES) as [keyof typeof ROLES, string][]) {
        const write = () => world.as(agent)('state.set', { path: `${role}.n`, value: ++count });
        await Promise.all(Array.from({ length: times[agent] ?? 0 }, write));
      }
    },
  });
}

test('a day with no data has counts of 0 and empty ratios', async () => {
  const { team, rows } = await setUp();
  const [row, ...others] = await rows();
  expect(others).toEqual([]);
  expect(row).toMatchObject({ date: '2027-03-01', entropy_max: 2, messages: 0, tasks_done: 0, lock_requests: 0 });
  const empty = Object.keys(row).filter((column) => row[column] === null);
  expect(empty.join(' ')).toBe(
    'entropy coverage_percent coverage_source conflict_rate status_conflict_rate lock_conflict_rate ' +
      'median_cycle_seconds first_pass_review_rate mean_review_score cost_usd cost_per_task_usd',
  );
  expect((await team('metrics', '--csv')).out).toMatch(
    /^\ufeffdate,entropy,entropy_max,.*\r\n2027-03-01,,2,,,,.*\r\n$/,
  );
  expect((await team('metrics')).out).toMatch(/^entropy +-$/m);
});

test("entropy counts agents' changes to fields, and nothing else", async () => {
  const { as, call, change, today, rows } = await setUp();
  await change({ A: 1 });
  expect((await today()).entropy).toBe(0);
  await change({ B: 1, C: 1, D: 1 });
  expect((await today()).entropy).toBe(2);

  await as('A')('state.set', { path: 'frontend.n', value: 1 });
  await call('state.set', { path: 'backend.note', value: 'by the person' });
  await expect(as('A')('state.set', { path: 'backend.n', value: 0 })).rejects.toMatchObject({ code: 'forbidden' });
  expect(await today()).toMatchObject({ entropy: 2, status_changes: 4, violations: 1 });

  await as('A')('state.set', { path: 'frontend.build', value: { ok: true, pages: 3 } });
  await change({ A: 1, B: 1 });
  // Shares of 4, 2, 1 and 1 in 8: ½·1 + ¼·2 + ⅛·3 + ⅛·3.
  expect((await today()).entropy).toBe(1.75);
  expect((await rows('--by', 'agent')).map((row: { share: number }) => row.share)).toEqual([0.5, 0.25, 0.125, 0.125]);

  await call('task.assign', { to: 'D', task: 'T1' });
  await as('D')('message.inbox', {});
  await as('D')('task.progress', { task: 'T1', percent: 50, step: 'writing' });
  expect((await rows('--by', 'agent'))[3].status_changes).toBeGreaterThan(1);
});

test("the conflict rate is over agents' attempts, without assignments or the person's locks", async () => {
  const { as, call, today } = await setUp();
  const { etag } = await as('A')('state.set', { path: 'frontend.n', value: 1 });
  await as('A')('state.set', { path: 'frontend.n', value: 2 });
  await expect(as('A')('state.set', { path: 'frontend.n', value: 3, ifMatch: etag })).rejects.toThrow();
  await as('B')('state.set', { path: 'backend.n', value: 1 });

  await call('task.assign', { to: 'A', task: 'T1', files: ['src/a.ts'] });
  await call('lock.acquire', { files: ['mine.md'] });
  await call('lock.acquire', { files: ['src/c.ts'], task: 'T1' });
  const lock = { files: ['src/b.ts'], task: 'T1', id: 'once' };
  await as('A')('lock.acquire', lock);
  await as('A')('lock.acquire', lock);
  await expect(as('B')('lock.acquire', { files: ['src/*'], task: 'T2' })).rejects.toMatchObject({ code: 'locked' });
  await as('C')('lock.acquire', { files: ['src/a.ts'], task: 'T3', queue: true });
  await call('lock.release', { task: 'T1' });

  expect(await today()).toMatchObject({
    status_writes: 4,
    status_conflicts: 1,
    status_conflict_rate: 0.25,
    lock_requests: 3,
    lock_conflicts: 2,
    lock_conflict_rate: 0.666667,
    conflict_rate: 0.428571,
  });
});

test("coverage is the day's last measurement, or else what was reported", async () => {
  const { as, emit, today } = await setUp();
  const check = (coverage: number | null) =>
    emit('check.finished', { task: null, name: 'test', passed: true, coverage, output: '' });
  await as('C')('state.set', { path: 'test.coverage_percent', value: 99 });
  expect(await today()).toMatchObject({ coverage_percent: 99, coverage_source: 'reported' });
  for (const coverage of [80, 62.5, null]) await check(coverage);
  await as('C')('state.set', { path: 'test.coverage_percent', value: 100 });
  expect(await today()).toMatchObject({ coverage_percent: 62.5, coverage_source: 'measured' });
});

test('work, quality and cost add up by day, agent and task', async () => {
  const { as, call, clock, emit, today, rows } = await setUp();
  for (const [to, task] of Object.entries({ A: 'T1', B: 'T2', C: 'T3', D: 'T4' })) {
    await call('task.assign', { to, task });
    await as(to)('message.inbox', {});
  }
  const move = (task: string, status: string) => call('task.update', { task, status });
  for (const [task, minutes] of Object.entries({ T1: 1, T2: 2, T3: 7 })) {
    await clock.advance(minutes * MINUTE_MS);
    await move(task, 'done');
  }
  await move('T4', 'failed');
  expect(await today()).toMatchObject({ tasks_done: 3, tasks_failed: 1, median_cycle_seconds: 180 });
  await move('T3', 'todo');
  expect(await today()).toMatchObject({ tasks_done: 2, median_cycle_seconds: 120 });

  const review = (task: string, round: number, score: number, hook: boolean) => {
    const items = Object.entries({ hook, ending: true }).map(([item, pass]) => ({ item, pass, evidence: 'seen' }));
    return emit('review.recorded', { task, agent: 'A', reviewer: 'D', round, passed: hook, score, items });
  };
  await review('T1', 1, 4, false);
  await review('T1', 2, 8, true);
  await review('T2', 1, 9, true);
  await emit('usage.recorded', { agent: 'A', task: 'T1', tokens: 1000, costUsd: 0.1 });
  await emit('usage.recorded', { agent: 'A', task: null, tokens: 500, costUsd: 0.2 });
  await emit('usage.recorded', { agent: 'B', task: 'T2', tokens: 700, costUsd: null });
  expect(await today()).toMatchObject({
    first_pass_review_rate: 0.5,
    revision_rounds: 1,
    mean_review_score: 7,
    tokens: 2200,
    unpriced_tokens: 700,
    cost_usd: 0.3,
    cost_per_task_usd: 0.15,
  });
  const costs = async (by: string) => (await rows('--by', by)).map((row: { cost_usd: number }) => row.cost_usd);
  expect(await costs('agent')).toEqual([0.3, null, null, null]);
  expect(await costs('task')).toEqual([0.1, null, null, null]);
  expect(await call('metrics.overview', { since: '2027-03-01' })).toMatchObject({
    tasks: [{ task: 'T1' }, { task: 'T2', tokens: 700, costUsd: null }],
    reviews: [{ score: 4 }, { score: 8 }, { score: 9 }],
    items: [
      { item: 'hook', asked: 3, passed: 2 },
      { item: 'ending', asked: 3, passed: 3 },
    ],
  });
});

test('days are local, each has its file, and a lost file comes back', async () => {
  const { repo, restart, clock, change, rows, team } = await setUp('2027-03-01T23:59');
  await change({ A: 1, B: 1 });
  await clock.advance(2 * MINUTE_MS);
  await change({ A: 3, B: 1 });
  const entropies = async (...flags: string[]) =>
    (await rows(...flags)).map((row: Record<string, unknown>) => `${row.date} ${row.entropy}`);
  expect(await entropies()).toEqual(['2027-03-02 0.811278']);
  expect(await entropies('--date', '2027-03-01')).toEqual(['2027-03-01 1']);
  expect(await entropies('--until', '2027-03-02')).toEqual(['2027-03-01 1', '2027-03-02 0.811278']);
  expect(await entropies('--since', '2027-02-28', '--until', '2027-03-01')).toEqual([
    '2027-02-28 null',
    '2027-03-01 1',
  ]);
  expect((await rows('--by', 'hour', '--date', '2027-03-01'))[23]).toMatchObject({ hour: '23:00', entropy: 1 });

  const filesMatch = async () => {
    for (const date of ['2027-03-01', '2027-03-02']) {
      const { out } = await team('metrics', '--csv', '--date', date);
      await expect.poll(() => repo.read(`.team/shared/metrics_${date.replaceAll('-', '')}.csv`)).toBe(out);
    }
  };
  await filesMatch();
  repo.git('clean', '-fdxq');
  await restart();
  await filesMatch();
});

test("the overview gives the week's mean and deviation, and names an agent that dominates", async () => {
  const { call, clock, change } = await setUp();
  const overview = (since: string) => call('metrics.overview', { since });
  await change({ A: 3, B: 3, C: 3, D: 3 });
  expect((await overview('2027-03-01')).dominant).toBeNull();
  await clock.advance(2 * DAY_MS);
  await change({ B: 2 });
  expect((await overview('2027-03-03')).dominant).toBeNull();
  await change({ B: 10 });
  expect(await overview('2027-03-03')).toMatchObject({ dominant: 'B', week: { mean: 1, deviation: 1, days: 2 } });
  await clock.advance(5 * DAY_MS);
  expect((await overview('2027-03-08')).week).toEqual({ mean: 0, deviation: 0, days: 1 });
});

test('the CSV holds the rows of the JSON, keeps Chinese and line breaks, and holds no formula', async () => {
  const { call, team, rows } = await setUp();
  const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', '＝1'];
  const plain = ['导出订单，"全部"', 'a,b', 'a;=1', 'one\n=2'];
  for (const title of [...formulas, ...plain]) await call('task.create', { title });
  const { out } = await team('metrics', '--by', 'task', '--csv');
  const records: Record<string, string>[] = parse(out, { bom: true, columns: true, record_delimiter: ['\r\n', '\n'] });
  const json: { title: string }[] = await rows('--by', 'task');
  expect(records.map(({ title }) => title)).toEqual([
    ...formulas.map((title) => `'${title}`),
    ...json.slice(formulas.length).map(({ title }) => title),
  ]);
  expect(Object.keys(records[0]!)).toEqual(Object.keys(json[0]!));
  expect(out).toContain('"a;=1"');
  expect(await call('metrics.export', { by: 'task' })).toEqual({ filename: 'metrics_by_task_20270301.csv', text: out });
});

test('wrong dates and groupings are refused with their cause', async () => {
  const { team } = await setUp();
  for (const [flags, cause] of [
    ['--date 2027-02-30', 'must be a real day'],
    ['--date 2027-03-01 --since 2027-03-01', 'either --date'],
    ['--since 2027-03-02 --until 2027-03-01', 'is after'],
    ['--since 1900-01-01', 'shorter span'],
    ['--by week', 'agent'],
  ] as const) {
    const { out, exit } = await team('metrics', ...flags.split(' '));
    expect(out).toContain(cause);
    expect(exit).toBeGreaterThan(0);
  }
});
