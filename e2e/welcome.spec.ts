import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { MANUAL_TEAM, type Repo } from '../test/repo';
import { teamIn } from '../test/team';
import { test as base, expect } from './support/app';
import { npmStart } from './support/welcome';

const test = base.extend<{ welcome(repo: Repo): Promise<{ page: Page; output: string }> }>({
  async welcome({ newPage, newRepo: _ }, use) {
    let app: Awaited<ReturnType<typeof npmStart>> | undefined;
    await use(async (repo) => {
      app = await npmStart(repo.env);
      const page = await newPage({ viewport: { width: 1280, height: 720 } });
      await page.goto(app.link);
      return { page, output: app.output };
    });
    await app?.stop();
  },
});

async function open(page: Page, path: string) {
  await page.getByLabel('Project folder').fill(path);
  await page.getByRole('button', { name: 'Open', exact: true }).click();
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('a plain folder becomes a running team with no file edited', async ({ newRepo, welcome }) => {
  const repo = newRepo();
  const root = join(repo.home, '我的 shop');
  mkdirSync(join(root, 'web'), { recursive: true });
  mkdirSync(join(repo.home, '.git'));
  writeFileSync(join(root, 'web', 'cart.js'), '');
  writeFileSync(join(root, 'schema.sql'), '');
  writeFileSync(join(root, 'package.json'), '{"scripts": {"test": "jest"}}');
  const { page, output } = await welcome(repo);
  expect(output).toContain('there is no display');
  await expect(page.getByRole('button', { name: 'Try the demo' })).toBeVisible();
  await expectAccessible(page);

  await open(page, '~/nowhere');
  await expect(page.getByRole('alert')).toContainText('There is no folder');
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page.getByLabel('Project folder')).toHaveValue('~/nowhere');
  await open(page, '~/我的 shop');
  await page.getByRole('button', { name: 'Run git init' }).click();
  await expect(page.getByRole('radio', { name: /Squad/ })).toBeChecked();
  await expect(page.getByText('web/**')).toBeVisible();
  await expect(page.getByLabel('Test command')).toHaveValue('npm test -- --coverage');
  await expectAccessible(page);
  await page.getByLabel('Engine of D').selectOption('manual');
  const lobby = page.url();
  await page.getByRole('button', { name: 'Start the team' }).click();

  await expect(page.getByRole('navigation')).toBeVisible();
  const team = teamIn({ root, env: repo.env });
  const { agents } = await team.json('status');
  expect(agents.map(({ name }: any) => name)).toEqual(['MAIN', 'A', 'B', 'C', 'D']);
  expect(agents[4].engine).toBe('manual');
  expect((await team.api('config.get')).untrusted).toEqual([]);

  await page.goto(lobby);
  await page.getByRole('radio', { name: '简体中文' }).click();
  await page.getByRole('button', { name: /^我的 shop/ }).click();
  await expect(page.getByRole('navigation', { name: '视图' })).toBeVisible();
  expect((await team.json('status')).epoch).toBe(1);
});

test('a mistake in team.yaml is shown with its line, and its commands before they run', async ({
  newRepo,
  welcome,
}) => {
  const repo = newRepo({ '.team/team.yaml': MANUAL_TEAM.replace('backend, engine', 'backend, enigne') });
  const { page } = await welcome(repo);
  await open(page, repo.root);
  await expect(page.getByRole('alert')).toContainText('team.yaml line 6');
  await expect(page.locator('[aria-current]')).toContainText('enigne');
  await expectAccessible(page);

  repo.write('.team/team.yaml', `${MANUAL_TEAM}checks:\n  test: { run: make check }\n`);
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(page.getByRole('listitem')).toHaveText(['checks.test.run: make check']);
  await page.getByRole('button', { name: 'Trust and start' }).click();
  await expect(page.getByRole('navigation')).toBeVisible();
  expect((await teamIn(repo).api('config.get')).untrusted).toEqual([]);
});
