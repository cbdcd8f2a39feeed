import { describe, expect, it } from 'vitest';
import { CHECK, landingHub, lines } from '../../../test/landing';

const WORKTREES = `isolation: worktree\n${CHECK}`;

describe('however a task reaches its owner', () => {
  it('asks about a file that a claimed task edited before it locked it', async () => {
    const t = await landingHub();
    await t.call('task.create', { title: 'Pulled' });
    await t.as('A')('task.claim', {});
    await t.edit('A', 'a.txt', lines([1, 'early']));
    await t.as('A')('lock.acquire', { task: 'T1', files: ['a.txt'] });
    expect((await t.report('T1')).status).toBe('review');
    await t.answer('T1', 'include');
    expect(t.committed()).toEqual(['a.txt']);
  });

  it('asks about such a file also where the person took the task out of the queue', async () => {
    const t = await landingHub();
    await t.begin('T1', 'B', ['b.txt']);
    await t.call('task.assign', { task: 'T2', to: 'A', dependencies: ['T1'] });
    await t.call('task.update', { task: 'T2', status: 'doing' });
    await t.edit('A', 'a.txt', lines([1, 'early']));
    await t.call('task.update', { task: 'T1', status: 'done' });
    await t.as('A')('lock.acquire', { task: 'T2', files: ['a.txt'] });
    expect((await t.report('T2')).status).toBe('review');
  });

  it('keeps what a failed task left in a worktree out of a claimed one', async () => {
    const t = await landingHub(WORKTREES);
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'abandoned');
    await t.as('A')('task.fail', { task: 'T1', reason: 'A dead end' });
    await t.call('task.create', { title: 'Pulled', files: ['b.txt'] });
    await t.rest('T1');
    await t.edit('A', 'notes.txt', 'left over');
    await t.as('A')('task.claim', {});
    await t.edit('A', 'b.txt', 'wanted');
    await t.report('T2');
    expect(t.committed()).toEqual(['b.txt']);
  });

  it('moves the work to the worktree of an owner who got the task during its review', async () => {
    const t = await landingHub('isolation: worktree\n');
    await t.begin('T1', 'A', ['a.txt', 'b.txt']);
    await t.edit('A', 'a.txt', 'by A');
    await t.report('T1');
    await t.call('task.update', { task: 'T1', owner: 'B' });
    await t.answer('T1', 'send_back', 'Finish it');
    await t.edit('B', 'b.txt', 'by B');
    await t.report('T1');
    await t.answer('T1', 'approve');
    expect(t.committed()).toEqual(['a.txt', 'b.txt']);
  });

  it('asks the person where a failed task cannot go back to its owner', async () => {
    const t = await landingHub(`checks:\n  test: { run: test ! -f new.txt }\n`);
    await t.call('task.create', { title: 'Elsewhere', owner: 'A', files: ['new.txt'] });
    await t.call('runs.bind', { task: 'T1', ref: 'job 7', runtime: 'headless' });
    await t.rest('T1');
    await t.edit('A', 'new.txt', 'new');
    await t.call('runs.finalize', { task: 'T1', exitCode: 0 });
    await t.rest('T1');
    expect(t.question('T1')?.title).toContain('has no headless runtime');
  });
});
