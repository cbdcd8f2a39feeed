import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CHECK, landingHub, lines } from '../../../test/landing';
import type { Repo } from '../../../test/repo';
import { findProject } from '../core/project';

const script = (path: string, text: string) => writeFileSync(path, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
const hook = (repo: Repo, name: string, text: string) => script(join(repo.root, '.git/hooks', name), text);

describe("the person's own work", () => {
  it('is snapshotted before a dispatch, stays out of the commit, and is restored as it was staged', async () => {
    const t = await landingHub();
    t.repo.write('b.txt', 'staged');
    t.repo.git('add', 'b.txt');
    t.repo.write('b.txt', 'unstaged');
    t.repo.write('src/笔记 1.md', 'untracked');
    const status = t.repo.git('status', '--short');
    await t.begin('T1', 'A', ['a.txt', 'src/**']);
    await t.edit('A', 'a.txt', 'task');
    await t.report('T1');
    expect(t.committed()).toEqual(['a.txt']);
    expect(t.repo.git('status', '--short')).toBe(status);

    t.repo.git('reset', '-q', '--hard');
    t.repo.git('clean', '-qfdx', '--exclude=.team');
    t.repo.git('gc', '-q', '--prune=now');
    t.repo.write('b.txt', 'newer');
    const [snapshot] = await t.call('snapshot.list', { task: 'T1' });
    const { undo } = await t.call('snapshot.restore', { snapshot: snapshot!.id });
    expect(t.repo.git('status', '--short')).toBe(status);
    expect([t.repo.git('show', ':b.txt'), t.repo.read('b.txt')]).toEqual(['staged', 'unstaged']);
    await t.call('snapshot.restore', { snapshot: undo! });
    expect(t.repo.read('b.txt')).toBe('newer');
  });

  it("is asked about where a task's file held some, and stays uncommitted and staged", async () => {
    const t = await landingHub();
    t.repo.write('a.txt', lines([12, 'mine']));
    t.repo.git('add', 'a.txt');
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', lines([1, 'task'], [12, 'mine']));
    await t.report('T1');
    expect(t.question('T1')).toMatchObject({ kind: 'landing_own_changes' });
    await t.answer('T1', 'leave_out');
    expect(`${t.repo.git('show', 'HEAD:a.txt')}\n`).toBe(lines([1, 'task']));
    expect(t.repo.read('a.txt')).toBe(lines([1, 'task'], [12, 'mine']));
    expect(t.repo.git('status', '--short')).toBe('M  a.txt');
  });

  it('may be what changed before a late lock, so that is asked about and not dropped', async () => {
    const t = await landingHub();
    await t.begin('T1', 'A', []);
    await t.edit('A', 'made.txt', 'by a generator');
    await t.as('A')('lock.acquire', { task: 'T1', files: ['made.txt'] });
    expect((await t.report('T1')).status).toBe('review');
    await t.answer('T1', 'include');
    expect(t.committed()).toEqual(['made.txt']);
  });

  it('goes in on an overlap only if the person says so, which an approval does not', async () => {
    const t = await landingHub();
    t.repo.write('a.txt', lines([1, 'mine']));
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', lines([1, 'mine, and the task']));
    await t.report('T1');
    await expect(t.call('task.approve', { task: 'T1' })).rejects.toThrow('Approving does not settle that');
    expect((await t.answer('T1', 'include')).status).toBe('done');
  });
});

describe('the commit', () => {
  it('honours hooks that refuse or rewrite, and signing', async () => {
    const t = await landingHub();
    hook(t.repo, 'pre-commit', 'grep TODO a.txt && exit 1; echo formatted >> a.txt; git add a.txt');
    hook(t.repo, 'commit-msg', 'echo "Hooked: yes" >> "$1"');
    const signer = join(t.repo.bin, 'signer');
    const signature = '-----BEGIN PGP SIGNATURE-----\\nsigned\\n-----END PGP SIGNATURE-----\\n';
    script(signer, `cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; printf -- '${signature}'`);
    t.repo.git('config', 'commit.gpgSign', 'true');
    t.repo.git('config', 'gpg.program', 'false');
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'TODO later\n');
    expect((await t.report('T1')).feedback).toMatch(/A commit hook refused it[\s\S]*TODO later/);
    await t.edit('A', 'a.txt', 'ready\n');
    await t.report('T1');
    expect(t.question('T1')?.detail).toContain('failed to sign');
    t.repo.git('config', 'gpg.program', signer);
    await t.answer('T1', 'retry');
    expect(t.repo.git('cat-file', 'commit', 'HEAD')).toMatch(/gpgsig[\s\S]*Agent: A\nHooked: yes/);
    expect([t.repo.read('a.txt'), t.repo.git('status', '--short')]).toEqual(['ready\nformatted\n', '']);
  });

  it('keeps markup, shell syntax and false trailers as text, with deletions, modes and links', async () => {
    const t = await landingHub();
    const names = ['$(touch pwned).md', '-rf', ':(top)x', '<b>"页面" [id].md', 'line\nbreak', 'star*.md'];
    await t.begin('T1', 'A', ['**'], '#1 <b>`touch pwned`</b> \x1b[31m $(id)');
    for (const name of names) await t.edit('A', name, 'x');
    rmSync(join(t.repo.root, 'b.txt'));
    chmodSync(join(t.repo.root, 'a.txt'), 0o755);
    symlinkSync('a.txt', join(t.repo.root, 'link'));
    await t.report('T1', 'Fine.\n---\n\nTask: T9\nSigned-off-by: Nobody');
    expect(t.subjects()[0]).toBe('#1 <b>`touch pwned`</b> \\u001b[31m $(id)');
    expect(t.repo.git('log', '-1', '--format=%(trailers)')).toBe('Task: T1\nAgent: A');
    expect(t.committed().sort()).toEqual([...names, 'a.txt', 'b.txt', 'link'].sort());
    expect(t.repo.git('status', '--short')).toBe('');
  });

  it('commits nothing after a branch switch until the person has said where', async () => {
    const t = await landingHub();
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'task');
    t.repo.git('switch', '-qc', 'other');
    await t.report('T1');
    expect(t.question('T1')?.title).toContain('on the branch other, but tasks are committed to main');
    expect(t.repo.git('rev-list', '--count', 'main', 'other')).toBe('1');
    expect((await t.answer('T1', 'use_branch')).proof.commit?.branch).toBe('other');
  });

  it('logs where an unforeseen error came from', async () => {
    const t = await landingHub(CHECK);
    await t.begin('T1', 'A', ['new.txt']);
    t.repo.write('.git/bullpen/worktrees.json', '{');
    await t.report('T1');
    expect(t.repo.read('.git/bullpen/hub.log')).toMatch(/ERROR landing T1: SyntaxError.*\n +at /);
  });

  it("makes a project's first commit, once git knows who the person is", async () => {
    const t = await landingHub();
    t.repo.git('update-ref', '-d', 'refs/heads/main');
    t.repo.git('config', 'user.name', '');
    await t.begin('T1', 'A', ['new.txt']);
    await t.edit('A', 'new.txt', 'new');
    await t.report('T1');
    expect(t.question('T1')?.title).toContain('Git does not know who you are');
    t.repo.git('config', '--unset', 'user.name');
    await t.answer('T1', 'retry');
    expect([t.subjects(), t.committed()]).toEqual([['Work of T1'], ['new.txt']]);
  });

  it.each(['shared', 'worktree'])(
    'follows a project moved mid-task to a path with spaces and Chinese: %s',
    async (mode) => {
      const t = await landingHub(`isolation: ${mode}\n${CHECK}`);
      await t.begin('T0', 'B', ['b.txt']);
      await t.report('T0');
      await t.begin('T1', 'A', ['a.txt']);
      await t.edit('A', 'a.txt', 'task');
      await t.hub.life.stop();
      const root = join(t.repo.scratch, '我的 项目');
      renameSync(t.repo.root, root);
      await t.restart({ project: findProject(root)! });
      expect((await t.report('T1')).status).toBe('done');
      const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env: t.repo.env, encoding: 'utf8' });
      expect([git('show', 'main:a.txt'), git('status', '--short')]).toEqual(['task', '']);
      expect(existsSync(t.repo.root)).toBe(false);
    },
  );
});
