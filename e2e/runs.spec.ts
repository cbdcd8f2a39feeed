import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listProcesses } from '../src/main/terminals/process-table';
import type { LoggedEvent } from '../src/shared/api/hub';
import type { Run } from '../src/shared/api/runs';
import type { Team } from '../test/team';
import { expect } from './support/app';
import { ACP_ADAPTER, installClis } from './support/clis';
import { crewOf, test } from './support/crew';
import { USAGE } from './support/model';

const teamWith = (agent: string) => `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, ${agent} }
  B: { role: backend, engine: manual }
checks:
  test: { run: 'true' }
`;

function boardOf({ api }: Team) {
  const runs = (task: string): Promise<Run[]> => api('runs.list', { task });
  const reaches = (task: string, status: string) =>
    expect.poll(async () => (await api('task.show', { task })).status).toBe(status);
  const usage = async (task: string) =>
    (await api('event.list', { task })).filter(({ type }: LoggedEvent) => type === 'agent.usage_reported');
  return { runs, reaches, usage };
}

test('process and tmux runs outlive a killed hub, and their logs follow in the card and in team', async ({
  launch,
}) => {
  const app = await launch({ prepare: (repo) => Object.assign(repo.env, { TMUX_TMPDIR: repo.scratch }) });
  const { team, repo } = app;
  const board = boardOf(team);
  const until = (file: string) => `until [ -e ../${file} ] || [ ! -e ../home ]; do sleep 0.05; done`;
  const dispatch = (runtime: string, command: string) =>
    team.json('dispatch', '--title', `A ${runtime} job`, '--agent', 'A', '--runtime', runtime, '--command', command);
  await dispatch('process', `echo one; ${until('down')}; echo lost; exit 7`);
  await dispatch('tmux', `echo one; ${until('down')}; echo two`);
  await dispatch('tmux', `echo one; ${until('up')}; team progress --task T3 --percent 80; ${until('end')}; echo two`);
  for (const task of ['T1', 'T2', 'T3']) await board.reaches(task, 'doing');
  const pids = (await team.json('runs')).map(({ pid }: Run) => pid);

  await app.kill();
  repo.write('../down', '');
  await expect.poll(() => listProcesses(pids)).toMatchObject([{ pid: pids[2] }]);
  await app.start();
  await board.reaches('T1', 'failed');
  await board.reaches('T2', 'done');
  expect(await board.runs('T1')).toMatchObject([{ exitCode: 7, result: expect.stringContaining('lost') }]);

  await expect(app.page.getByRole('button', { name: '1 working' })).toBeVisible();
  const followed = team.run(['logs', 'T3', '--follow']);
  await app.page.locator('[data-task="T3"]').getByText('A tmux job').click();
  const section = app.page.getByRole('region', { name: 'Run', exact: true });
  await expect(section).toContainText('tmux attach -t bullpen-T3');
  await expect(section.getByRole('log')).toHaveText('one');
  repo.write('../up', '');
  await expect(section.getByRole('log')).toContainText('T3');
  repo.write('../end', '');
  await expect(section).toContainText('Succeeded');
  await expect(section.getByRole('log')).toHaveText(/^one.*T3.*two\s*$/s);
  expect((await followed).stdout).toMatch(/^one\n.*T3.*\ntwo\n$/s);

  const failed = await team.run(['dispatch', '--title', 'Fail', '--command', 'echo sorry; false', '--wait']);
  expect(failed).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('sorry') });
});

/** Each CLI may edit, and must ask before a command, which in a headless run is a denial. */
const SHOTS = [
  { runtime: 'headless', agent: 'engine: claude, permission_mode: acceptEdits', whole: true },
  { runtime: 'headless', agent: 'engine: codex, sandbox: workspace-write' },
  { runtime: 'headless', agent: 'engine: gemini, permission_mode: auto_edit' },
  { runtime: 'headless', agent: 'engine: opencode' },
  { runtime: 'acp', agent: 'engine: claude, permission_mode: acceptEdits', whole: true },
];

for (const { runtime, agent, whole } of SHOTS) {
  test(`a run closes its own task: ${runtime}, ${agent}`, async ({ launch, model }) => {
    const app = await launch({ team: teamWith(agent), page: false, prepare: (repo) => installClis(repo, model) });
    const { team, repo } = app;
    const board = boardOf(team);
    const dispatch = (more: object = {}) =>
      team.api('task.dispatch', { title: 'The page', agent: 'A', runtime, wait: true, ...more });

    model.once('A', async (turn) => {
      await turn.write('page.js', 'export const page = 1;\n');
      await turn.team('progress', { task: 'T1', percent: 60 });
      return 'The page is there.';
    });
    expect(await dispatch()).toMatchObject({ status: 'done', conclusion: 'The page is there.' });
    expect(repo.git('show', 'HEAD:page.js')).toBe('export const page = 1;');
    expect(await board.runs('T1')).toMatchObject([{ state: 'succeeded', exitCode: 0, ref: expect.any(String) }]);
    expect((await team.run(['logs', 'T1'])).stdout).toContain('The page is there.');
    const spent = (await board.usage('T1')).reduce((sum: number, { data }: any) => sum + data.output, 0);
    expect(spent).toBeGreaterThanOrEqual(model.requestsOf('A').length * USAGE.output);

    await team.json('lock', '--from', 'B', '--task', 'API', '--files', 'api.js');
    model.once('A', async (turn) => {
      await turn.write('api.js', 'mine\n');
      await turn.team('done', { task: 'T2', text: 'All done!' });
    });
    expect(await dispatch()).toMatchObject({ status: 'failed', conclusion: expect.stringContaining('locked by B') });
    if (runtime === 'headless') expect(existsSync(join(repo.root, 'api.js'))).toBe(false);

    model.script('A', (turn) => turn.fail(400));
    expect(await dispatch()).toMatchObject({ status: 'failed', conclusion: expect.stringContaining('Scripted 400') });
    if (!whole) return;

    model.script('A', () => 'Which colour should it have?');
    expect((await dispatch({ files: ['style.css'] })).conclusion).toContain('It did not produce style.css.');

    model.script('A', (turn) => turn.hang());
    const asked = model.requests.length;
    const { id } = await dispatch({ wait: false });
    await expect.poll(() => model.requests.length).toBe(asked + 1);
    await app.kill();
    await app.start();
    await expect.poll(() => model.requests.length).toBe(asked + 2);
    expect(model.requests.at(-1)!.text).toContain('An earlier run was cut short');
    await team.json('task', 'update', id, '--status', 'cancelled');
    const runs = await board.runs(id);
    expect(runs.map(({ state }) => state)).toEqual(['interrupted', 'cancelled']);
    expect(await listProcesses(runs.map(({ pid }) => pid!))).toEqual([]);

    model.script('A', (turn) => turn.fail(429));
    const limited = await dispatch({ wait: false });
    await expect.poll(() => board.runs(limited.id)).toMatchObject([{ state: 'interrupted' }, { state: 'waiting' }]);
    expect(await team.json('task', 'show', limited.id)).toMatchObject({
      status: 'doing',
      flags: { paused: expect.any(String) },
    });
    model.script('A', () => 'Done at last.');
    await team.json('stop');
    await team.api('usage.continue', { agent: 'A' });
    expect((await board.runs(limited.id)).at(-1)!.state).toBe('waiting');
    await team.json('resume');
    await board.reaches(limited.id, 'done');
  });
}

test('an ACP agent takes mail once, asks the person, obeys locks, and resumes', async ({ launch, model }) => {
  const yaml = teamWith(`engine: acp, command: [${ACP_ADAPTER}], permission_mode: default`);
  const app = await launch({ team: yaml, page: false, prepare: (repo) => installClis(repo, model) });
  const { team, repo } = app;
  const crew = crewOf(team);
  const board = boardOf(team);
  await team.json('lock', '--from', 'B', '--task', 'API', '--files', 'api.js');
  model.once('A', async (turn) => {
    await turn.write('api.js', 'mine\n');
    await turn.shell('mkdir allowed');
    await turn.team('say', { to: ['human'], text: 'Made it.' });
    return 'Over to you.';
  });
  const first = await crew.say('A', 'Make a folder');
  const request = await crew.nextNeed('permission');
  expect(request.detail).toBe('mkdir allowed');
  await team.json('resolve', request.key, 'allow');
  await expect.poll(async () => (await crew.receipt(first)).state).toBe('processed');
  expect(['api.js', 'allowed'].map((name) => existsSync(join(repo.root, name)))).toEqual([false, true]);
  expect(model.requests[0]!.text).toContain('You are A, the frontend');
  await crew.shows('A', 'Over to you.');
  await crew.press('A', 'Typed in the tile\r');
  await expect.poll(() => model.timesSeen('A', 'Typed in the tile')).toBe(1);

  await crew.reaches('A', 'idle');
  const { agents } = await team.api('usage.report');
  expect(agents).toMatchObject([{ output: model.requests.length * USAGE.output, costUsd: expect.any(Number) }]);

  await test.step("a run's request goes to Needs you, and a denial fails it", async () => {
    model.once('A', (turn) => turn.shell('mkdir denied'));
    const { id } = await team.json('dispatch', '--title', 'Folder', '--agent', 'A', '--runtime', 'acp');
    await team.json('resolve', (await crew.nextNeed('permission')).key, 'deny');
    await board.reaches(id, 'failed');
    expect(existsSync(join(repo.root, 'denied'))).toBe(false);
  });

  await test.step('cancelling a task ends the turn, and a crash keeps the conversation', async () => {
    model.once('A', (turn) => turn.team('inbox').then(turn.hang));
    const { id } = await team.json('dispatch', '--title', 'Think', '--agent', 'A');
    await board.reaches(id, 'doing');
    await expect.poll(() => model.requests.at(-1)!.text).toContain('"type":"assign"');
    await team.json('task', 'update', id, '--status', 'cancelled');
    await expect.poll(() => model.timesSeen('A', 'Stop work on it')).toBe(1);
    await crew.reaches('A', 'idle');
    await app.kill();
    await app.start();
    await crew.say('A', 'Still there?', 'processed');
    expect(model.timesSeen('A', `[mail ${first}]`)).toBe(1);
  });
});
