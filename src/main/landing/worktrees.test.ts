import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manualClock } from '../../../test/clock';
import { CHECK, landingHub, lines } from '../../../test/landing';

async function isolated(settings = CHECK) {
  const t = await landingHub(`isolation: worktree\n${settings}`);
  const dirOf = async (agent: string) => (await t.call('checkout.get', { agent })).dir;
  const read = async (agent: string, path: string) => readFileSync(join(await dirOf(agent), path), 'utf8');
  const gitIn = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd, env: t.repo.env }).toString();
  return { t, dirOf, read, gitIn };
}

describe('isolation: worktree', () => {
  it('sets each worktree up, with ports of its own, and commits none of that', async () => {
    const { t, read, dirOf, gitIn } = await isolated(`setup: echo $PORT > port\ncopy: [.env, local.json]\n${CHECK}`);
    t.repo.write('.env', 'KEY=1');
    t.repo.write('local.json', '{}');
    await t.begin('T1', 'A', ['**']);
    expect([await read('A', '.env'), await read('A', 'local.json')]).toEqual(['KEY=1', '{}']);
    expect([await read('A', 'port'), await read('B', 'port')]).toEqual(['20200\n', '20300\n']);
    await t.edit('A', 'a.txt', 'committed by the agent');
    gitIn(await dirOf('A'), 'commit', '-qam', 'Its own');
    await t.edit('A', 'new.txt', 'new');
    expect(t.repo.read('a.txt')).toBe(lines());
    await t.report('T1');
    expect([t.subjects(), t.committed()]).toEqual([
      ['Work of T1', 'Start'],
      ['a.txt', 'new.txt'],
    ]);
    expect(t.repo.read('new.txt')).toBe('new');
    await t.begin('T2', 'B', ['b.txt']);
    expect(await read('B', 'new.txt')).toBe('new');
  });

  it('lands one at a time, and checks the merged result', async () => {
    const { t, read } = await isolated(`checks:\n  test: { run: 'test $(cat *.txt | grep -c port) -lt 2' }\n`);
    for (const [task, agent, file] of [
      ['T1', 'A', 'a.txt'],
      ['T2', 'B', 'b.txt'],
    ] as const) {
      await t.begin(task, agent, [file]);
      await t.edit(agent, file, 'port 80\n');
    }
    const both = await Promise.all([t.report('T1'), t.report('T2')]);
    expect(both.map(({ status }) => status)).toEqual(['done', 'doing']);
    expect(await read('B', 'a.txt')).toBe('port 80\n');
    await t.edit('B', 'b.txt', 'socket\n');
    await t.report('T2');
    expect(t.subjects()).toEqual(['Work of T2', 'Work of T1', 'Start']);
  });

  it('keeps the target clean on a conflict, and returns the task with the file list', async () => {
    const { t, read } = await isolated();
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', lines([1, 'agent']));
    t.repo.write('a.txt', lines([1, 'person']));
    t.repo.git('commit', '-qam', 'Mine');
    expect((await t.report('T1')).feedback).toContain('conflict with main in a.txt');
    expect([t.repo.git('status', '--short'), t.subjects()]).toEqual(['', ['Mine', 'Start']]);
    expect(await read('A', 'a.txt')).toMatch(/<{7}.*\nperson\n={7}\nagent\n/);
    expect((await t.report('T1')).feedback).toContain('Conflict markers remain in a.txt');

    await t.edit('A', 'a.txt', lines([1, 'both']));
    t.repo.write('a.txt', 'my uncommitted edit');
    await t.report('T1');
    expect(t.question('T1')?.title).toContain('your files are untouched');
    expect(t.repo.read('a.txt')).toBe('my uncommitted edit');
    t.repo.git('checkout', '-q', 'a.txt');
    await t.answer('T1', 'retry');
    expect(t.repo.read('a.txt')).toBe(lines([1, 'both']));
  });

  it('hands unfinished work to a new owner', async () => {
    const { t, read } = await isolated();
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'half');
    await t.call('task.dispatch', { task: 'T1', agent: 'B' });
    expect([await read('A', 'a.txt'), await read('B', 'a.txt')]).toEqual([lines(), 'half']);
    await t.report('T1');
    expect(t.repo.read('a.txt')).toBe('half');
  });

  it('cleans up no unmerged work, and restores staged, unstaged and untracked edits of a lost worktree', async () => {
    const { t, dirOf, gitIn } = await isolated();
    await t.begin('T1', 'A', ['*.txt']);
    const [dir, unused] = [await dirOf('A'), await dirOf('B')];
    await t.edit('A', 'a.txt', 'staged');
    gitIn(dir, 'add', 'a.txt');
    await t.edit('A', 'a.txt', 'unstaged');
    await t.edit('A', 'new.txt', 'untracked');
    await t.as('A')('task.fail', { task: 'T1', reason: 'stuck' });
    t.repo.write('.team/team.yaml', t.repo.read('.team/team.yaml').replace('worktree', 'shared'));
    await t.restart();
    expect(await t.call('checkout.clean', {})).toEqual({ kept: [dir], removed: [unused] });

    rmSync(dir, { recursive: true });
    const snapshot = (await t.call('snapshot.list', {})).find(({ worktree }) => worktree === 'A')!;
    await t.call('snapshot.restore', { snapshot: snapshot.id });
    expect(gitIn(dir, 'status', '--short')).toBe('MM a.txt\n?? new.txt\n');
    expect([gitIn(dir, 'show', ':a.txt'), readFileSync(join(dir, 'a.txt'), 'utf8')]).toEqual(['staged', 'unstaged']);
  });
});

it('runs no git while nothing changes', async () => {
  const clock = manualClock();
  const t = await landingHub(`  C: { role: coder, engine: claude }\n${CHECK}`, { clock });
  await t.begin('T1', 'C', ['a.txt']);
  await t.rest('T1');
  const calls = join(t.repo.home, 'calls');
  writeFileSync(join(t.repo.bin, 'git'), `#!/bin/sh\necho >> ${calls}\nexec /usr/bin/git "$@"\n`, { mode: 0o755 });
  await clock.advance(6 * 3_600_000);
  await t.call('landing.proof', { task: 'T1' });
  expect(existsSync(calls)).toBe(false);
  await t.call('landing.diff', { task: 'T1' });
  expect(existsSync(calls)).toBe(true);
});
