import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { killTree, startOf } from './kill-tree';

const isAlive = async (pid: number) => (await startOf(pid)) !== undefined;

function bystander(env = {}): number {
  const child = spawn('sleep', ['600'], { stdio: 'ignore', detached: true, env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child.pid!;
}

/** Starts a child that ignores every polite signal, and an orphaned grandchild in a session of its own. */
const UNRULY = `
  const { spawn, execSync } = require('child_process');
  const deaf = spawn('sh', ['-c', 'trap "" TERM HUP; echo; exec sleep 600']);
  const orphan = execSync(process.execPath + ' -p "$LEAVE"');
  deaf.stdout.once('data', () => console.log('pids', deaf.pid + ' ' + orphan));`;
const LEAVE = `const c = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }); c.unref(); c.pid`;

test('a hub that stops leaves no child behind, and touches no process that is not its own', async () => {
  const { hub, repo, restart } = await testHub();
  const launch = { file: process.execPath, args: ['-e', UNRULY], cwd: repo.root, env: { ...repo.env, LEAVE } };
  const terminal = hub.terminals.open({ id: 'A', ...launch });
  const stranger = bystander();
  await expect.poll(terminal.screen).toMatch(/pids \d+ \d+/);
  const ours = [terminal.pid, ...(await terminal.screen()).match(/\d+/g)!.map(Number)];
  expect(await Promise.all(ours.map(isAlive))).toEqual([true, true, true]);
  await restart();
  expect(await Promise.all(ours.map(isAlive))).toEqual([false, false, false]);
  expect(await isAlive(stranger)).toBe(true);
});

test('the next hub ends a process that a killed one had started and not yet recorded', async () => {
  const { hub, restart } = await testHub();
  const stray = bystander(hub.terminals.newTree().env);
  const neighbours = bystander((await testHub()).hub.terminals.newTree().env);
  // A killed hub forgets nothing.
  hub.store.sql('CREATE TEMP TRIGGER killed BEFORE DELETE ON process_trees BEGIN SELECT RAISE(IGNORE); END').run();
  await restart();
  expect([await isAlive(stray), await isAlive(neighbours)]).toEqual([false, true]);
});

test("an earlier hub's pid is ended only while the very same process has it", async () => {
  const pid = bystander();
  const started = (await startOf(pid))!;
  await killTree(pid, { mark: 'gone', started: started - 1, stale: true });
  expect(await isAlive(pid)).toBe(true);
  await killTree(pid, { mark: 'gone', started, stale: true });
  expect(await isAlive(pid)).toBe(false);
});
