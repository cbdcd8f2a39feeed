import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { testHub } from '../../../test/hub';
import type { RunOutput } from '../../shared/api/runs';
import { PERSON } from '../core/identity';
import { listProcesses } from '../terminals/process-table';

const POLL = { timeout: 20_000, interval: 10 };
const WAIT = 'until [ -e ../go ]; do sleep 0.02; done';

const ODD_FOLDER = mkdtempSync(join(tmpdir(), "我的 #{a} 1%d it's-"));
vi.stubEnv('TMPDIR', ODD_FOLDER);
afterAll(() => rmSync(ODD_FOLDER, { recursive: true }));

async function setUp() {
  // A socket folder of their own keeps these sessions apart from any other tmux on the machine.
  const made = await testHub();
  await made.restart({ env: { ...made.repo.env, TMUX_TMPDIR: made.repo.scratch } });
  const { call } = made;
  onTestFinished(async () => {
    for (const { task } of await call('runs.list', {})) await call('task.update', { task, status: 'cancelled' });
  });
  const lastRun = async (task = 'T1') => (await call('runs.list', { task })).at(-1)!;
  const reaches = (status: string) =>
    expect.poll(async () => (await call('task.show', { task: 'T1' })).status, POLL).toBe(status);
  const prints = (text: string) =>
    expect.poll(async () => (await call('runs.logs', { task: 'T1' })).text, POLL).toContain(text);
  const reopen = () => made.restart({ env: { ...made.repo.env, TMUX_TMPDIR: made.repo.scratch } });
  return Object.assign(made, { lastRun, reaches, prints, reopen });
}

describe.each(['process', 'tmux'] as const)('the %s runtime', (runtime) => {
  const job = { title: 'Job', agent: 'A', runtime };

  test('closes its task by its exit code, and keeps the output as text', async () => {
    const { call, lastRun, repo } = await setUp();
    const command = `printf '1%%\\r100%%\\n\\033[31m你好\\033[0m #{x} %s\\n' "$TEAM_AGENT_ID $TEAM_TASK"; echo $TEAM_TOKEN >&2`;
    const done = await call('task.dispatch', { ...job, command, wait: true });
    const text = '100%\n你好 #{x} A T1\nbp_[hidden]';
    expect(done).toMatchObject({ status: 'done', conclusion: text });
    expect(await lastRun()).toMatchObject({ state: 'succeeded', exitCode: 0, command, cwd: repo.root, runtime });
    expect((await call('runs.logs', { task: 't1' })).text).toBe(`${text}\n`);

    const failed = await call('task.dispatch', { ...job, command: 'printf broken; exit 3;', wait: true });
    expect(failed).toMatchObject({ status: 'failed', conclusion: 'Ended with exit code 3.\nbroken' });
    expect(await lastRun('T2')).toMatchObject({ state: 'failed', exitCode: 3, durationMs: expect.any(Number) });
  });

  test('cancel ends the whole tree, also a child that has left it', async () => {
    const { call, lastRun, prints, repo } = await setUp();
    const stray = `sh -c 'echo $$ > ../stray; echo ready; exec sleep 600'`;
    await call('task.dispatch', { ...job, command: `(set -m; ${stray} &); sleep 600` });
    await prints('ready');
    await expect.poll(async () => (await lastRun()).pid, POLL).toBeTruthy();
    const pids = [Number(repo.read('../stray')), (await lastRun()).pid!];
    expect(await listProcesses(pids)).toHaveLength(2);
    await call('task.update', { task: 'T1', status: 'cancelled' });
    expect(await listProcesses(pids)).toEqual([]);
    expect((await lastRun()).state).toBe('cancelled');
  });

  test('outlives the hub, and runs once', async () => {
    const made = await setUp();
    const { call, repo, prints, reaches, reopen, lastRun } = made;
    await call('task.dispatch', { ...job, command: `echo before; ${WAIT}; echo after` });
    await prints('before');
    await reopen();
    expect((await lastRun()).state).toBe('running');
    repo.write('../go', '');
    await reaches('done');
    expect((await call('runs.logs', { task: 'T1' })).text).toBe('before\nafter\n');
  });

  test('fails when it is killed and leaves no status', async () => {
    const { call, lastRun, reaches } = await setUp();
    await call('task.dispatch', { ...job, command: 'sleep 600' });
    await reaches('doing');
    process.kill((await lastRun()).pid!, 'SIGKILL');
    await reaches('failed');
    expect((await lastRun()).result).toContain('left no exit status');
  });
});

test('exit 0 is not enough without the files that the task was to produce', async () => {
  const { call, repo } = await setUp();
  for (const path of ['kept.txt', 'old.txt', 'stale.csv']) repo.write(path, path);
  repo.write('.gitignore', 'dist/\n');
  repo.git('add', '.');
  repo.git('commit', '-qm', 'Files');
  repo.write('dist/old.js', '');
  rmSync(join(repo.root, 'stale.csv'));
  const outcomes = [
    [['kept.txt', 'out.csv'], 'true', 'It did not produce out.csv.'],
    [['stale.csv'], 'true', 'It did not produce stale.csv.'],
    [['out/*.csv'], 'true', 'It did not produce out/*.csv.'],
    [['kept.txt', '*.txt'], 'true', 'succeeded'],
    [['old.txt', 'dist'], 'rm -r old.txt dist', 'succeeded'],
    [['dist/[id]*.js', 'dist/*.map'], `mkdir dist; touch 'dist/[id].js'`, 'succeeded'],
  ] as const;
  for (const [files, command, expected] of outcomes) {
    const { id } = await call('task.dispatch', { title: 'Job', files: [...files], command, wait: true });
    const [run] = await call('runs.list', { task: id });
    expect(run!.result ?? run!.state).toBe(expected);
    await call('task.update', { task: id, status: 'cancelled' });
  }

  await call('runs.bind', { task: (await call('task.create', { title: 'CI', files: ['ci.txt'] })).id, ref: 'job' });
  await expect(call('runs.finalize', { task: 'T7', exitCode: 0 })).rejects.toThrow('It did not produce ci.txt.');
  repo.write('ci.txt', '');
  expect((await call('runs.finalize', { task: 'T7', exitCode: 0 })).state).toBe('succeeded');
});

test('a wait ends when the task comes to wait for the person, and says on what', async () => {
  const { call } = await setUp();
  const task = await call('task.dispatch', { title: 'Job', files: ['new.txt'], command: 'touch new.txt', wait: true });
  expect(task).toMatchObject({ status: 'review', needs: [{ key: 'landing:T1', kind: 'landing_unproven' }] });
});

test('a tmux session that the person kills takes its job with it', async () => {
  const { call, lastRun, reaches, repo } = await setUp();
  await call('task.dispatch', { title: 'Job', runtime: 'tmux', command: 'sleep 600' });
  await reaches('doing');
  const env = { ...repo.env, TMUX_TMPDIR: repo.scratch };
  execFileSync('tmux', ['kill-session', '-t', (await lastRun()).ref!], { env });
  await reaches('failed');
});

test('a report of done counts only if the run then ends well', async () => {
  const { call, hub, repo, reaches, lastRun } = await setUp();
  await call('task.dispatch', { title: 'Job', agent: 'A', command: `${WAIT}; exit 1` });
  await reaches('doing');
  const caller = hub.identity.identify(hub.identity.runToken('R1', 'A'));
  expect(await hub.commands.call('task.done', { task: 'T1', text: 'All good' }, { caller })).toMatchObject({
    status: 'doing',
  });
  repo.write('../go', '');
  await reaches('failed');

  rmSync(join(repo.scratch, 'go'));
  await call('task.dispatch', { task: 'T1', command: WAIT });
  await hub.commands.call('task.done', { task: 'T1', text: 'Mended' }, { caller: { ...caller, run: 'R2' } });
  repo.write('../go', '');
  await reaches('done');
  expect(await lastRun()).toMatchObject({ id: 'R2', result: 'Mended' });
});

test('following a queued task gives each line once, and ends with the run', async () => {
  const { call, hub, repo } = await setUp();
  await call('task.create', { title: 'First' });
  await call('task.dispatch', { title: 'Job', dependencies: ['T1'], command: `printf 'one\\ntw'; ${WAIT}; printf o` });
  const pieces: string[] = [];
  const stream = ({ text }: RunOutput) => void pieces.push(text);
  const followed = hub.commands.call('runs.logs', { task: 'T2', follow: true }, { caller: PERSON, stream });
  await call('task.update', { task: 'T1', status: 'done' });
  await expect.poll(() => pieces, POLL).toEqual(['one\n']);
  repo.write('../go', '');
  const { run, text } = await followed;
  expect([run?.state, pieces.join('') + text]).toEqual(['succeeded', 'one\ntwo']);
});

test('a long log is cut to its end, at a line', async () => {
  const { call } = await setUp();
  await call('task.dispatch', { title: 'Job', command: 'seq 400000', wait: true });
  const { text, cut } = await call('runs.logs', { task: 'T1' });
  const lines = text.trimEnd().split('\n').map(Number);
  expect([cut, lines.at(-1), lines[0]]).toEqual([true, 400_000, 400_001 - lines.length]);
});

test('a conversation is a run too, and shows the log of its task', async () => {
  const { call, as, lastRun, repo } = await setUp();
  await call('task.dispatch', { title: 'Page', agent: 'A' });
  expect(await lastRun()).toMatchObject({ runtime: 'terminal', state: 'waiting', cwd: repo.root });
  await as('A')('task.progress', { task: 'T1', percent: 50, step: 'the form' });
  expect((await call('runs.logs', { task: 'T1' })).text).toContain('A: 50% the form');
  await call('task.dispatch', { task: 'T1', agent: 'B' });
  await as('B')('task.fail', { task: 'T1', reason: 'No design' });
  await call('task.dispatch', { task: 'T1' });
  await as('B')('task.done', { task: 'T1' });
  const runs = await call('runs.list', { task: 'T1' });
  expect(runs.map(({ agent, state }) => `${agent} ${state}`)).toEqual(['A cancelled', 'B failed', 'B succeeded']);
  expect(await call('runs.list', {})).toEqual([]);
  expect(existsSync(join(repo.root, '.git/bullpen/runs'))).toBe(false);
});

test('a run from elsewhere is bound, survives a restart, and is finalized by hand', async () => {
  const { call, as, repo, reaches, reopen, prints } = await setUp();
  await call('task.dispatch', { title: 'Train', agent: 'A' });
  await expect(call('runs.finalize', { task: 'T1', exitCode: 0 })).rejects.toThrow('no bound run');
  await expect(as('B')('runs.bind', { task: 'T1', ref: 'x' })).rejects.toThrow('belongs to A');
  await expect(as('A')('runs.bind', { task: 'T1', ref: 'x', log: '/' })).rejects.toThrow('Only the person');
  await expect(call('runs.bind', { task: 'T1', ref: 'x', log: '.team' })).rejects.toThrow('is no file');
  repo.write('../train.log', 'epoch 1\n');
  await call('runs.bind', { task: 'T1', ref: 'job 7', log: '../train.log' });
  await expect(call('runs.bind', { task: 'T1', ref: 'job 8' })).rejects.toThrow('under way');
  await reopen();
  await reaches('doing');
  await prints('epoch 1');
  expect(await as('A')('message.inbox', {})).toEqual([]);
  await as('A')('runs.finalize', { task: 'T1', exitCode: 137, text: 'Out of memory' });
  await reaches('failed');
  await expect(call('runs.bind', { task: 'T1', ref: 'job 8' })).rejects.toThrow('is failed');
});

test('a runtime that cannot be is refused, or fails with its cause', async () => {
  const { call, restart, repo } = await setUp();
  await expect(call('task.dispatch', { title: 'Job', runtime: 'headless' })).rejects.toThrow('has no headless runtime');
  await expect(call('task.dispatch', { title: 'Job', runtime: 'acp' })).rejects.toThrow('with --command');
  const acp = await call('task.dispatch', { title: 'Job', runtime: 'acp', command: 'echo no >&2; exit 4', wait: true });
  expect(acp).toMatchObject({ id: 'T1', status: 'failed', conclusion: expect.stringContaining('no') });

  const git = repo.git('--exec-path');
  await restart({ env: { ...repo.env, PATH: git } });
  const tmux = await call('task.dispatch', { title: 'Job', runtime: 'tmux', command: 'true', wait: true });
  expect(tmux.conclusion).toContain('tmux is not installed');
});
