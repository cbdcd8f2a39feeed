import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { teamIn } from '../test/team';
import { expect, test } from './support/app';
import { saveDownload } from './support/surfaces';

test('the demo’s team collides, fails a check, commits, and takes the person’s task', async ({ newRepo, newPage }) => {
  const repo = newRepo();
  const env = { ...repo.env, TMPDIR: repo.scratch };
  const flags = ['--headless', '--detach', '--port=0', '--fast', '--wait'];
  const { root, link, scripted } = await teamIn({ root: repo.home, env }).json('demo', ...flags);
  const team = teamIn({ root, env });
  try {
    expect(scripted).toBe(true);
    const trace = async (task: string, type: string) =>
      (await team.api('event.trace', { task }))
        .filter((event: any) => event.type === type)
        .map(({ data }: any) => data);
    expect((await trace('T3', 'lock.refused'))[0]).toMatchObject({ holder: 'B', patterns: ['src/money.js'] });
    expect(await trace('T1', 'check.finished')).toMatchObject([{ passed: false }, { passed: true }]);

    const page = await newPage();
    await page.goto(link);
    await expect(page).toHaveTitle(/scripted-demo/);
    await page.locator('[data-task="T7"]').getByRole('button', { name: 'Dispatch', exact: true }).click();
    await expect.poll(async () => (await team.api('task.show', { task: 'T7' })).status).toBe('done');
    const saved = await saveDownload(page, undefined, repo, () =>
      page.getByRole('button', { name: 'Export CSV' }).click(),
    );
    expect(parse(saved.text, { bom: true, columns: true }).at(-1)).toMatchObject({ coverage_percent: '100' });

    const git = execa({ cwd: root, env, extendEnv: false });
    expect((await git`git rev-list --count main`).stdout).toBe('7');
    expect((await git`git status --porcelain`).stdout).toBe('');
    expect(readdirSync(join(root, 'docs'))).toEqual(['discounts.md']);

    const unscripted = await team.run(['dispatch', '--agent', 'C', '--title', 'Something else', '--wait']);
    expect(unscripted).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('script') });
  } finally {
    await team.down();
  }
});
