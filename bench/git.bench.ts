import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../e2e/support/app';
import { MANUAL_TEAM } from '../test/repo';
import { until } from '../test/team';
import { clientOf } from './support/client';
import { median, medians, range, timed } from './support/measure';
import { report } from './support/row';

test('lock decisions with 1,000 held', async ({ launch }) => {
  const { team } = await launch({ page: false });
  const as = async (agent: string) => clientOf({ ...team.address()!, token: await team.json('token', agent) });
  const [a, b] = [await as('A'), await as('B')];
  const patternOf = (n: number) => `src/part${n % 50}/${n % 4 ? `file${n}.ts` : `folder${n}/**/*.ts`}`;
  for (const task of range(50))
    await a('lock.acquire', { task: `H${task}`, files: range(20).map((n) => patternOf(task * 20 + n)) });
  expect(await a('lock.list')).toHaveLength(1000);

  await b('lock.acquire', { task: 'MINE', files: ['mine.ts'] });
  const refuse = (n: number) =>
    b('lock.acquire', { task: 'MINE', files: [patternOf(n % 1000).replace('**/*', 'deep/x')] }).then(
      () => Promise.reject(new Error('It was granted.')),
      (error) => /locked by A/.test(error.message) || Promise.reject(error),
    );
  const times = await medians(
    {
      'A lock is granted': (n) => b('lock.acquire', { task: `M${n % 50}`, files: [`src/part${n % 50}/new${n}.ts`] }),
      'A lock is refused': refuse,
    },
    500,
  );
  for (const [outcome, value] of Object.entries(times)) {
    const work = `${outcome}, over HTTP with 1,000 held`;
    report({ work, unit: 'ms', value, target: { atMost: 1 } });
  }
});

test('a repository of 20,000 files, 600 of them dirty', async ({ launch }) => {
  const pathOf = (n: number) => `src/part${n % 200}/file${n}.js`;
  let result = '';
  const { team, repo } = await launch({
    team: `${MANUAL_TEAM}checks:\n  test: { run: 'true' }\n`,
    files: Object.fromEntries(range(20_000).map((n) => [pathOf(n), `export const value = ${n};\n`])),
    page: false,
    prepare({ env, home }) {
      result = join(home, 'stalls.json');
      const probe = JSON.stringify(join(import.meta.dirname, 'support/stalls.cjs'));
      Object.assign(env, { NODE_OPTIONS: `--require ${probe}`, STALLS_FILE: result });
    },
  });
  for (const n of range(600)) repo.write(pathOf(n), 'changed by the person\n');
  const person = clientOf(team.address()!);
  const { pid } = team.address()!;

  process.kill(pid, 'SIGUSR2');
  const [dispatches, landings] = [[] as number[], [] as number[]];
  for (const round of range(10)) {
    const tasks = ['A', 'B'].map((to, n) => ({ to, task: `${to}${round}`, files: [pathOf(1000 + 2 * round + n)] }));
    for (const task of tasks) dispatches.push(await timed(() => person('task.assign', task)));
    for (const { to: from, task, files } of tasks) {
      repo.write(files[0]!, 'changed by an agent\n');
      await person('landing.diff', { task });
      await person('task.done', { task, from });
      landings.push(await timed(() => until(async () => (await person('task.show', { task })).status === 'done')));
    }
  }
  process.kill(pid, 'SIGUSR2');
  await until(() => existsSync(result));
  expect(repo.git('rev-list', '--count', 'HEAD')).toBe('21');

  const { p99, longest } = JSON.parse(readFileSync(result, 'utf8'));
  const where = '20,000 files, 600 dirty';
  report({ work: `Event-loop stall at p99 over 20 tasks: ${where}`, unit: 'ms', value: p99, target: { atMost: 5 } });
  report({ work: `The longest such stall: ${where}`, unit: 'ms', value: longest });
  report({ work: `Dispatch with its snapshot: ${where}`, unit: 'ms', value: median(dispatches) });
  report({ work: `From done to committed, with an empty check: ${where}`, unit: 'ms', value: median(landings) });
});
