import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../e2e/support/app';
import { fieldsOf } from '../src/main/server/cli/fields';
import { api } from '../src/shared/api';
import { connectMcp } from '../test/mcp';
import type { Repo } from '../test/repo';
import { teamIn, teamScript } from '../test/team';
import { clientOf } from './support/client';
import { DAYS, HISTORY_TEAM, makeHistory } from './support/history';
import { median, medians, mediansOf, range, timed } from './support/measure';
import { switchTo, viewNames } from './support/page';
import { timeNode } from './support/process';
import { report } from './support/row';

const SIZES = { small: { tasks: 100, events: 1000 }, large: { tasks: 10_000, events: 1_000_000 } };
/** How long a person looks at the first view, in which time the code of the others arrives. */
const GLANCE_MS = 3000;
const since = new Date(Date.now() - (DAYS - 1) * 86_400_000).toLocaleDateString('sv');

/** A hub with a history, and the same open work whatever its size. */
async function open(repo: Repo, size: keyof typeof SIZES) {
  await makeHistory(repo, SIZES[size]);
  const team = teamIn(repo);
  await team.up();
  const call = clientOf(team.address()!);
  for (let index = 0; index < 20; index++) {
    await call('task.create', { title: `Open task ${index}`, owner: 'B' });
    await call('message.send', { to: ['A'], text: `Waiting note ${index}` });
  }
  await call('task.assign', { to: 'C', task: 'OPEN', files: ['src/**'] });
  return { repo, team, call, mcp: await connectMcp(repo, await team.json('token', 'A')) };
}

type Side = Awaited<ReturnType<typeof open>>;

const overHttp = (command: string, input?: object) => (side: Side) => side.call(command, input);
const overMcp =
  (tool: string, input?: Record<string, unknown>) =>
  async ({ mcp }: Side) =>
    expect((await mcp.use(tool, input)).isError).toBe(false);

const WORK: Record<string, (side: Side) => unknown> = {
  'HTTP: status': overHttp('hub.status'),
  'HTTP: trace': overHttp('event.trace', { task: 'OPEN' }),
  'HTTP: inbox': overHttp('message.inbox', { agent: 'A' }),
  'HTTP: board': overHttp('task.board'),
  'HTTP: task list': overHttp('task.list'),
  'HTTP: dispatch and cancel': async ({ call }) => {
    const { id } = await call('task.dispatch', { title: 'Timed', agent: 'D', files: ['docs/**'] });
    await call('task.update', { task: id, status: 'cancelled' });
  },
  'HTTP: a 90-day chart': overHttp('metrics.rows', { since }),
  'HTTP: a 90-day CSV': overHttp('metrics.export', { since }),
  'MCP: inbox': overMcp('inbox'),
  'MCP: board': overMcp('team', { args: ['board'] }),
};

/** Every other read that needs no input but a task or a day. */
const OTHER_READS = Object.entries(api).flatMap(([name, spec]) => {
  const needed = fieldsOf(spec).flatMap(({ key, required }) => (required ? key : []));
  const given: Record<string, string> = { task: 'OPEN', since };
  if (spec.kind !== 'read' || /^(lobby|doctor|event\.trace)/.test(name) || needed.some((key) => !given[key])) return [];
  return [[name, Object.fromEntries(needed.map((key) => [key, given[key]]))] as const];
});

test('a long history', async ({ newRepo, newPage }) => {
  const newProject = () => newRepo({ '.team/team.yaml': HISTORY_TEAM });
  const [small, large] = [await open(newProject(), 'small'), await open(newProject(), 'large')];
  const compare = (work: (side: Side) => unknown, rounds = 50) =>
    medians({ small: () => work(small), large: () => work(large) }, rounds);
  const row = (work: string, times: { small: number; large: number }) =>
    report({
      work,
      unit: 'ms',
      value: times.large,
      baseline: { name: 'short history', value: times.small },
      target: { atMost: 2 },
    });

  const others = [];
  for (const [name, input] of OTHER_READS) others.push({ name, ...(await compare(overHttp(name, input), 30)) });
  for (const [name, work] of Object.entries(WORK)) row(name, await compare(work));
  for (const args of [['board'], ['metrics', '--csv', '--since', since]]) {
    const timeOn = ({ repo }: Side) => timeNode(repo, [teamScript, ...args]).ms;
    const times = await mediansOf({ small: () => timeOn(small), large: () => timeOn(large) }, 20);
    row(`\`team ${args.slice(0, 2).join(' ')}\``, times);
  }
  const slowest = others.toSorted((a, b) => b.large - a.large)[0]!;
  const steepest = others.toSorted((a, b) => b.large / b.small - a.large / a.small)[0]!;
  row(`HTTP: the slowest of ${others.length} reads, \`${slowest.name}\``, slowest);
  row(`HTTP: the read that grows most, \`${steepest.name}\``, steepest);

  const starts = { small: [] as number[], large: [] as number[], page: [] as number[] };
  for (let round = 0; round < 5; round++) {
    for (const [size, { team }] of Object.entries({ small, large })) {
      await team.down();
      starts[size as 'small'].push(await timed(() => team.up()));
    }
    await large.team.down();
    const page = await newPage();
    const launch = async () => {
      await page.goto((await large.team.up()).link, { waitUntil: 'commit' });
      await page.waitForFunction(() => document.querySelector('main')?.textContent?.includes('Open task 0'));
    };
    starts.page.push(await timed(launch));
    await page.close();
  }
  row('`team up --detach`', { small: median(starts.small), large: median(starts.large) });
  const work = '`team up` until the board shows in an open Chromium';
  report({ work, unit: 'ms', value: median(starts.page), target: { atMost: 1500 } });

  const visits = new Map<string, { first: number[]; later: number[] }>();
  for (const _ of range(3)) {
    const page = await newPage();
    await page.goto((await large.team.json('link')).link);
    await page.getByText('Open task 0').first().waitFor();
    await sleep(GLANCE_MS);
    const names = await viewNames(page);
    for (let step = 1; step <= names.length * 3; step++) {
      const name = names[step % names.length]!;
      if (!visits.has(name)) visits.set(name, { first: [], later: [] });
      visits.get(name)![step <= names.length ? 'first' : 'later'].push(await switchTo(page, step % names.length));
    }
    await page.close();
  }
  const view = (work: string, value: number) => report({ work, unit: 'ms', value, target: { atMost: 100 } });
  for (const [name, { later }] of visits) view(`Switching to the ${name} view`, median(later));
  const firsts = [...visits].map(([name, { first }]) => ({ name, ms: median(first) })).sort((a, b) => b.ms - a.ms);
  view(`The slowest first visit, to the ${firsts[0]!.name} view`, firsts[0]!.ms);
});
