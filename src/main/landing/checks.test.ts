import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manualClock } from '../../../test/clock';
import { CHECK, landingHub, lines } from '../../../test/landing';
import { until } from '../../../test/team';
import { isRunning } from '../../cli/hub-client';

describe('done means proven', () => {
  it("checks HEAD plus the task's files, measures coverage, and commits those files alone", async () => {
    const run = `! grep -r --include=*.txt BROKEN . && grep -q KEY .env && test -f built && cp lcov.seed lcov.info`;
    const t = await landingHub(`setup: touch built\nchecks:\n  test: { run: '${run}', coverage: lcov.info }\n`, {
      files: { 'lcov.seed': 'SF:a\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\nend_of_record\n' },
    });
    t.repo.write('.env', 'KEY=1');
    await t.begin('T1', 'A', ['a.txt', 'new/**'], 'Add a greeting');
    await t.begin('T2', 'B', ['b.txt']);
    await t.edit('A', 'a.txt', lines([1, 'hello']));
    await t.edit('A', 'new/file.txt', 'new');
    await t.edit('B', 'b.txt', 'BROKEN, half done');
    t.repo.write('stray.md', 'under no lock');

    const task = await t.report('T1', 'Greets.');
    expect(task).toMatchObject({ status: 'done', unchecked: false, outputs: ['a.txt', 'new/file.txt'] });
    expect(task.proof.checks).toMatchObject([{ name: 'test', passed: true, coverage: 75 }]);
    expect(t.repo.git('log', '-1', '--format=%B')).toBe('Add a greeting\n\nGreets.\n\nTask: T1\nAgent: A');
    expect(t.committed()).toEqual(['a.txt', 'new/file.txt']);
    expect(t.repo.git('status', '--short')).toBe(' M b.txt\n?? stray.md');
    expect(await t.call('landing.diff', { task: 'T1' })).toMatchObject({ unlocked: ['stray.md'] });
  });

  it('returns a failure to the owner with its output, and leaves the third to the person', async () => {
    const t = await landingHub();
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'BROKEN here');
    for (const _ of [1, 2]) expect((await t.report('T1')).status).toBe('doing');
    expect(await t.mailOf('A')).toMatch(/The check "test" failed[\s\S]*a\.txt:BROKEN here/);
    expect((await t.report('T1')).status).toBe('review');
    expect(t.question('T1')?.title).toContain('That makes 3 failures');
    expect(t.subjects()).toEqual(['Start']);
    expect(await t.answer('T1', 'approve')).toMatchObject({ status: 'done', unchecked: true });
    expect(t.committed()).toEqual(['a.txt']);
  });

  it('does not blame the agent for a check that fails on HEAD too', async () => {
    const t = await landingHub(CHECK, { files: { 'old.txt': 'BROKEN' } });
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'fine');
    expect((await t.report('T1')).proof).toMatchObject({ stage: 'asking', checks: [{ failsOnHead: true }] });
    expect(await t.mailOf('A')).not.toContain('came back');
    t.repo.git('rm', '-q', 'old.txt');
    t.repo.git('commit', '-qm', 'Mend');
    expect(await t.answer('T1', 'retry')).toMatchObject({ status: 'done', unchecked: false });
  });

  it('ends a check at its time limit, with what it started', async () => {
    const clock = manualClock();
    const run = 'grep -q hang a.txt || exit 0; sleep 600 & echo $! > $HOME/new; mv $HOME/new $HOME/pid; wait';
    const t = await landingHub(`checks:\n  test: { run: '${run}', timeout: 5 }\n`, { clock });
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', 'hang');
    const reported = t.report('T1');
    const pid = join(t.repo.home, 'pid');
    await until(() => existsSync(pid));
    await clock.advance(5000);
    expect((await reported).feedback).toContain('Ended after its time limit of 5 s.');
    await until(() => !isRunning(Number(readFileSync(pid, 'utf8'))));
  });

  it('takes no figure from a report that the check did not write, and makes no commit of no change', async () => {
    const files = { 'lcov.info': 'SF:a\nDA:1,1\nend_of_record\n' };
    const t = await landingHub('checks:\n  test: { run: true, coverage: lcov.info }\n', { files });
    await t.begin('T1', 'A', ['a.txt']);
    const { status, proof } = await t.report('T1');
    expect(proof.checks).toMatchObject([{ coverage: null, coverageProblem: expect.stringContaining('did not write') }]);
    expect([status, t.subjects()]).toEqual(['done', ['Start']]);
  });

  it('cannot land a file that another task holds', async () => {
    const t = await landingHub();
    await t.begin('T1', 'A', ['a.txt']);
    await t.edit('A', 'a.txt', lines([1, 'first']));
    await t.as('A')('lock.release', { task: 'T1' });
    await t.begin('T2', 'B', ['a.txt']);
    expect((await t.report('T1')).proof.waiting).toBe('Cannot land a.txt while B holds it for T2.');
    await t.call('task.fail', { task: 'T2', reason: 'not needed' });
    await until(() => t.hub.tasks.get('T1').status === 'done');
    expect(t.committed()).toEqual(['a.txt']);
  });

  it('commits what a failed task had written once it is tried again, but not what was discarded since', async () => {
    const t = await landingHub();
    await t.begin('T1', 'A', ['*.txt']);
    for (const path of ['a.txt', 'b.txt']) await t.edit('A', path, 'first try');
    await t.as('A')('task.fail', { task: 'T1', reason: 'out of time' });
    t.repo.git('checkout', '-q', 'b.txt');
    await t.call('task.dispatch', { task: 'T1' });
    expect((await t.report('T1')).status).toBe('done');
    expect(t.committed()).toEqual(['a.txt']);
  });

  it('fails the checks that a trigger asked for where their set-up fails, so that nobody waits for them', async () => {
    const t = await landingHub(`setup: echo no network; exit 1\n${CHECK}`);
    const { store } = t.hub;
    const finished: unknown[] = [];
    store.after('check.finished', ({ data }) => finished.push(data));
    await store.write(() => store.emit('check.requested', { reason: 'a trigger' }));
    await t.hub.landing.idle();
    expect(finished).toMatchObject([{ name: 'test', passed: false, output: expect.stringContaining('no network') }]);
  });
});
