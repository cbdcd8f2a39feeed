import { describe, expect, it } from 'vitest';
import { landingHub, lines } from '../../../test/landing';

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
});
