import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { MANUAL_TEAM } from '../test/repo';
import { expect, test } from './support/app';

const goTo = (page: Page, view: string) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: view }).click();

test('the charts move as agents work, and every way out gives the same CSV', async ({ launch }) => {
  const { page, team, repo, download } = await launch();
  const figure = (id: string) => page.locator(`[data-view]:not([inert]) [data-metric=${id}]`);
  await expect(figure('entropy')).toContainText('Starts when');

  await team.api('state.set', { from: 'A', path: 'frontend.step', value: 1 });
  await team.api('state.set', { from: 'B', path: 'backend.step', value: 1 });
  await team.api('state.set', { path: 'test.coverage_percent', value: 72.5 });
  await team.api('lock.acquire', { from: 'A', task: 'T1', files: ['src/api.py'] });
  await team.api('lock.acquire', { from: 'B', task: 'T2', files: ['src'], queue: true });
  await expect(figure('entropy')).toContainText('1.00of 1.58');
  await expect(figure('coverage')).toContainText('72.5%');
  await expect(figure('conflicts')).toContainText('25%1 of 4');
  await expect(page.locator('.recharts-area-curve')).toHaveCount(3);

  const saved = await download(() => page.getByRole('button', { name: 'Export CSV' }).click());
  expect(parse(saved.text, { bom: true, columns: true })).toMatchObject([
    { entropy: '1', entropy_max: '1.584963', coverage_percent: '72.5', conflict_rate: '0.25', cost_usd: '' },
  ]);
  expect((await team.run(['metrics', '--csv'])).stdout).toBe(saved.text);
  await expect.poll(() => repo.read(`.team/shared/${saved.name}`)).toBe(saved.text);

  await goTo(page, 'Metrics');
  for (let value = 2; value < 12; value++) await team.api('state.set', { from: 'B', path: 'backend.step', value });
  await expect(page.getByText('B makes most of the changes')).toBeVisible();

  await page.getByRole('radio', { name: 'By hour' }).click();
  await expect(page.locator('[data-view=metrics] .recharts-wrapper').first()).toHaveText(
    /^(\d\d:00){1,2}0\.000\.791\.58$/,
  );

  await goTo(page, 'Locks');
  await expect(page.getByRole('row', { name: /src\/api.py/ })).toContainText('T2');
  await page.getByRole('button', { name: 'Release src/api.py' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Release', exact: true }).click();
  await expect(page.getByRole('row', { name: /src\/\*\*|src / })).toContainText('T2');
  await page.getByRole('button', { name: 'Lock files' }).click();
  await page.getByRole('textbox', { name: 'Files' }).fill('README.md');
  await page.getByRole('dialog').getByRole('button', { name: 'Lock files' }).click();
  await expect(page.getByRole('row', { name: /README.md/ })).toContainText('You');
  await expect(team.api('lock.acquire', { from: 'A', task: 'T1', files: ['README.md'] })).rejects.toThrow('the person');
});

test('a question is answered from the keyboard, and Activity tells the whole story', async ({ launch }) => {
  const { page, team } = await launch();
  await goTo(page, 'Activity');
  await expect(page.getByText('Dispatch a task, and each step')).toBeVisible();
  await team.api('task.assign', { to: 'A', task: 'T1', title: 'Order export' });
  await expect(page.getByRole('option', { name: /Sent assignment/ })).toHaveText(/Task T1: Order exportT1$/);
  await goTo(page, 'Locks');
  await team.api('message.send', { from: 'A', to: ['human'], task: 'T1', text: 'CSV or <b>XLSX</b>?' });
  await expect(page.getByRole('button', { name: '1 needs you' })).toBeVisible();
  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+Period' : 'Control+Shift+Period');
  const entry = page.getByRole('dialog', { name: 'Needs you' }).getByRole('listitem');
  await expect(entry).toBeFocused();
  await expect(entry).toContainText('CSV or <b>XLSX</b>?');
  await page.keyboard.press('Tab');
  await expect(entry.getByRole('button', { name: 'Reply' })).toBeFocused();
  await page.keyboard.press('Enter');
  await page.keyboard.type('CSV');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('button', { name: 'Nothing needs you' })).toBeVisible();
  expect((await team.api('message.inbox', { agent: 'A' })).at(-1)).toMatchObject({ from: 'human', text: 'CSV' });
  await page.keyboard.press('Escape');

  await Promise.all(Array.from({ length: 400 }, (_, n) => team.api('message.send', { to: ['MAIN'], text: `n${n}` })));
  await page.getByRole('button', { name: 'Search and commands' }).click();
  await page.keyboard.type('activ');
  await page.keyboard.press('Enter');
  const list = page.getByRole('listbox', { name: 'Events' });
  await expect(list.getByRole('option').first()).toContainText('Sent message to MAIN');
  await expect(async () => {
    await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await expect(list.getByText('Hub started')).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });
  expect(await list.getByRole('option').count()).toBeLessThan(100);

  await page.getByRole('textbox', { name: 'Task' }).fill('t1');
  await expect(list.getByRole('option').first()).toContainText('Created the task');
  await list.getByText('Delivered assignment to A').click();
  await page.getByRole('button', { name: 'Trace this message' }).click();
  await expect(list.getByRole('option')).toHaveText([/Sent assignment to A/, /Delivered assignment to A/]);

  await team.api('message.send', { to: ['B'], text: 'Anyone there?' });
  await team.api('agent.remove', { agent: 'B' });
  await page.getByRole('tab', { name: 'Failed mail' }).click();
  await expect(page.getByRole('row', { name: /Anyone there/ })).toContainText('B is no longer on the team');
  await page.getByRole('button', { name: 'Redirect' }).click();
  await page.getByRole('menuitem', { name: 'A', exact: true }).click();
  await expect(page.getByText('No mail has failed')).toBeVisible();
  expect((await team.api('message.inbox', { agent: 'A' })).at(-1).text).toBe('Anyone there?');
});

test("Settings changes team.yaml, keeps its comments, and shows a mistake's line", async ({ launch }) => {
  const original = `# Our team\n${MANUAL_TEAM.replace('star', 'star # for now')}`;
  const { page, repo, team } = await launch({ team: original });
  const file = () => repo.read('.team/team.yaml');
  const dialog = page.getByRole('dialog');
  await goTo(page, 'Settings');
  await page.getByLabel('Who may write to whom').selectOption('open');
  await page.getByRole('button', { name: 'Add an agent' }).click();
  await dialog.getByLabel('Name').fill('a');
  await expect(dialog).toContainText('That name is taken');
  await dialog.getByLabel('Name').fill('C');
  await dialog.getByLabel('Role').fill('the docs');
  await dialog.getByLabel('Engine').selectOption('manual');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Role must be letters, digits');
  await dialog.getByLabel('Role').fill('docs');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('row', { name: /^C docs/ })).toBeVisible();
  expect(file()).toBe(`${original.replace('star', 'open')}  C: { role: docs, engine: manual }\n`);

  await page.getByRole('button', { name: 'Checks and review' }).click();
  await page.getByRole('button', { name: 'Add a check' }).click();
  await dialog.getByLabel('Name').fill('test');
  await dialog.getByLabel('Command').fill('npm test');
  await page.keyboard.press('Enter');
  await expect.poll(file).toContain('checks:\n  test: { run: npm test }\n');

  await team.api('config.set', { changes: [{ path: ['agents', 'A', 'fallback'], value: 'C' }] });
  await page.getByRole('button', { name: 'Agents', exact: true }).click();
  await page.getByRole('button', { name: 'Remove C' }).click();
  await dialog.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect.poll(file).not.toMatch(/\bC\b/);

  const value = ['A', 'B', 'MAIN'].map((to) => ({ match: ['page'], to }));
  await team.api('config.set', { changes: [{ path: ['routing'], value }] });
  await page.getByRole('button', { name: 'Tasks', exact: true }).click();
  await page.getByRole('button', { name: 'Move rule 3 up' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Move rule 2 up' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('table', { name: 'Routing' }).getByRole('row')).toHaveText([
    /Order/,
    /1MAIN/,
    /2A/,
    /3B/,
  ]);

  await page.getByRole('button', { name: 'Limits and prices' }).click();
  const budget = page.getByLabel('Budget').last();
  await budget.fill('lots');
  await budget.press('Enter');
  await expect(page.locator('[data-view=settings]').getByRole('alert')).toHaveText(/^Budget must be a number above 0/);
  await budget.fill('1,250.5');
  await budget.blur();
  await expect.poll(file).toContain('usd: 1250.5');

  await page.getByRole('button', { name: 'team.yaml' }).click();
  const editor = page.getByRole('textbox', { name: 'team.yaml' });
  await editor.fill(file().replace('topology', 'topolgy'));
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.locator('[data-view=settings]').getByRole('alert')).toContainText('team.yaml line 3');
  await editor.fill(original);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(file).toBe(original);

  await page.getByRole('button', { name: 'Appearance' }).click();
  await page.getByLabel('Language').selectOption('zh');
  await page.reload();
  await expect(page.getByRole('heading', { name: '设置' })).toBeVisible();
  await page.getByRole('button', { name: '智能体', exact: true }).click();
  await page.getByRole('button', { name: '移除 MAIN' }).click();
  await dialog.getByRole('button', { name: '移除', exact: true }).click();
  await expect(dialog.getByRole('alert')).toContainText('MAIN 是协调者');
});

test('the window outlives a broken view and a lost hub, and tells the system what needs you', async ({ launch }) => {
  const app = await launch({ page: 'browser' });
  const { page, team } = app;
  await page.route('**/locks-view*', (route) => route.abort());
  const fetchedAhead = page.waitForResponse('**/settings-view*');
  await page.reload();
  await fetchedAhead;
  await expect(page.getByText('This view could not be drawn')).toHaveCount(0);
  await goTo(page, 'Locks');
  await expect(page.getByText('This view could not be drawn')).toBeVisible();
  await goTo(page, 'Activity');
  await expect(page.getByText('Hub started')).toHaveCount(1);

  await app.kill();
  await expect(page.getByText('The hub is not answering')).toBeVisible();
  await team.json('up', '--headless', '--detach');
  await expect(page.getByText('Hub started')).toHaveCount(2);

  // A headless browser has no notifications, and its page always has the focus.
  await page.evaluate(`
    document.hasFocus = () => false;
    window.shown = new Set();
    window.Notification = class {
      static permission = 'granted';
      constructor(title, { body }) { shown.add((this.body = body)); }
      close() { shown.delete(this.body); }
    }`);
  await team.api('message.send', { from: 'A', to: ['human'], text: 'Which port?' });
  await expect.poll(() => page.evaluate('[...shown]')).toEqual(['A wrote to you']);
  await page.getByRole('button', { name: '1 needs you' }).click();
  await page.getByRole('button', { name: 'Mark as read' }).click();
  await expect.poll(() => page.evaluate('shown.size')).toBe(0);
});

test('a long table draws its rows as they are scrolled to', async ({ launch }) => {
  const { page, team } = await launch();
  const files = Array.from({ length: 150 }, (_, n) => `file${n}.js`);
  await team.api('lock.acquire', { from: 'A', task: 'T1', files });
  await page.getByRole('navigation').getByRole('button', { name: 'Locks' }).click();
  const rows = page.getByRole('table', { name: 'Locks' }).locator('tbody tr');
  for (const count of [60, 120, 150]) {
    await expect(rows).toHaveCount(count);
    await rows.nth(count - 1).scrollIntoViewIfNeeded();
  }
  await expect(rows.last()).toContainText('file149.js');
});
