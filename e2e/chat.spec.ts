import { join } from 'node:path';
import type { Page } from '@playwright/test';
import Database from 'better-sqlite3';
import { TRIO } from '../test/repo';
import { teamIn } from '../test/team';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

async function openChat(page: Page) {
  await page.getByRole('navigation').getByRole('button', { name: /Chat/ }).click();
  return {
    field: page.getByRole('textbox', { name: 'Message' }),
    post: (seq: number) => page.locator(`[data-post="${seq}"]`),
  };
}

test('one sentence runs to its end on three different CLIs, and empty talk is paused', async ({ launch, model }) => {
  const { page, team, repo } = await launch({
    team: null,
    async prepare(repo) {
      installClis(repo, model);
      await teamIn(repo).json('init', '--template', 'trio');
      const settings = repo
        .read('.team/team.yaml')
        .replace('engine: codex', 'engine: codex, sandbox: workspace-write')
        .replace('engine: gemini', 'engine: gemini, permission_mode: yolo');
      repo.write('.team/team.yaml', settings);
    },
  });
  const engines = (await team.api('agent.list')).map(({ engine }) => engine);
  expect(engines).toEqual(['claude', 'codex', 'gemini']);
  const written = Promise.withResolvers<void>();
  model.script('scripter', async (turn) => {
    await written.promise;
    await turn.write('sum.sh', 'echo $((6 * 7))\n');
    return 'I wrote `sum.sh`.';
  });
  model.script('verifier', async (turn) => `It prints ${/\b42\b/.exec(await turn.shell('sh sum.sh'))}.`);
  model.script('planner', async (turn) => ((await turn.read('sum.sh')).includes('6 * 7') ? 'Approved.' : 'Wrong.'));

  const { field, post } = await openChat(page);
  await page
    .getByRole('button', { name: '@scripter write it, then have @verifier test it and @planner review' })
    .click();
  await field.press('Enter');
  await expect(post(2)).toContainText(/scripter.*…/);
  await expect(post(1)).toContainText('verifier comes later');
  expect(model.requestsOf('verifier')).toEqual([]);
  written.resolve();
  await expect(post(4)).toContainText('Approved.');
  expect((await team.json('chat', '--history')).slice(1).map(({ from, text }) => `${from}: ${text}`)).toEqual([
    'scripter: I wrote `sum.sh`.',
    'verifier: It prints 42.',
    'planner: Approved.',
  ]);
  expect(model.timesSeen('planner', 'verifier: It prints 42.')).toBe(1);
  expect(repo.read('sum.sh')).toBe('echo $((6 * 7))\n');

  await test.step('two agents that always answer with a mention', async () => {
    model.script('planner', () => '@scripter what do you think?');
    model.script('scripter', () => '@planner and you?');
    await team.json('chat', 'talk it over');
    await expect(page.getByText(/Messages between .* are held/)).toBeVisible();
    const talk = (await team.json('chat', '--history')).filter(({ text }) => text.endsWith('?'));
    expect(talk.length).toBeLessThanOrEqual(6);
    expect(await crewOf(team).needs('chat_loop')).toHaveLength(1);
    for (const agent of ['planner', 'scripter']) model.script(agent, () => 'We agree.');
    await page.getByRole('main').getByRole('button', { name: 'Resume' }).click();
    await expect(page.getByText('We agree.')).toBeVisible();
  });

  await test.step('a turn that fails says so in its place, and can be asked for again', async () => {
    model.script('planner', (turn) => turn.fail(400));
    await team.json('chat', '@planner once more');
    await expect(page.getByText(/planner could not answer/)).toBeVisible();
    model.script('planner', () => 'Here again.');
    await page.getByRole('button', { name: 'Ask again' }).click();
    await expect(page.getByText('Here again.')).toBeVisible();
  });

  await test.step('an answer that Stop all cut short comes after Resume', async () => {
    model.script('planner', (turn) => (turn.text.includes('cut short') ? 'After the stop.' : turn.hang()));
    await team.json('chat', '@planner take your time');
    await expect.poll(() => model.timesSeen('planner', 'take your time')).toBe(1);
    await team.json('stop');
    const note = page.getByText(/could not answer: interrupted/);
    await expect(note).toBeVisible();
    await team.json('resume');
    await expect(page.getByText('After the stop.')).toBeVisible();
    await expect(note).toBeHidden();
  });
});

test('the Chat view completes, sends once, draws safely, and scrolls through 100,000 messages', async ({ launch }) => {
  const app = await launch({ team: TRIO });
  const { team, repo } = app;
  let { page } = app;
  let { field, post } = await openChat(page);
  const history = async () => (await team.api('chat.history')).map(({ text }) => text);

  await test.step('completion, an input method and a double Enter', async () => {
    await field.pressSequentially('请@cod');
    await expect(page.getByRole('option')).toHaveText([/scripter/]);
    await field.press('Enter');
    const ime = await page.context().newCDPSession(page);
    await ime.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 });
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await ime.send('Input.insertText', { text: '你好，世界。' });
    await field.press('Enter');
    await field.press('Enter');
    await expect(post(1)).toContainText('Waits for scripter');
    await field.fill('@bob hello');
    await field.press('Enter');
    await expect(page.getByText('Nobody here is called @bob')).toBeVisible();
    await expect(field).toHaveValue('@bob hello');
    expect(await history()).toEqual(['请@scripter 你好，世界。']);
  });

  await test.step('a manual agent answers with `team`, in Markdown that loads nothing', async () => {
    await post(1).getByRole('button', { name: 'Make a task of this' }).click();
    await expect(post(1).getByRole('button', { name: 'T1' })).toBeVisible();
    const env = { TEAM_TOKEN: (await team.run(['token', 'scripter'])).stdout.trim() };
    await team.run(['inbox'], { env });
    await expect(post(2)).toContainText('…');
    await team.run(['chat', `**Done** with T1, not T9 <b>raw</b> ![pic](${team.address()!.url}/pic.png)`], { env });
    await expect(post(2).locator('strong')).toHaveText('Done');
    await expect(post(2)).toContainText('<b>raw</b>');
    await expect(post(2).locator('img, b')).toHaveCount(0);
    await expect(post(2).locator('.markdown button')).toHaveText(['T1']);
    await expect(post(1)).toContainText('scripter answered');
    await post(2).getByRole('button', { name: 'T1' }).click();
    await expect(page).toHaveURL(/card=T1/);
  });

  await test.step('a long history: unread marks, search and the way back', async () => {
    await expect.poll(async () => (await team.api('chat.summary')).unread).toBe(0);
    await app.stop();
    const db = new Database(join(repo.root, '.git', 'bullpen', 'hub.db'));
    db.exec(`WITH RECURSIVE n (i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
      INSERT INTO chat_posts (seq, id, cursor, at, sender, text, pending)
      SELECT i, 'c' || i, i + 1, i, 'verifier', 'run ' || i || '.' || iif(i % 3, '', char(10) || 'more'), 0 FROM n`);
    db.close();
    await app.start();
    ({ page } = app);
    await expect(page.getByRole('img', { name: '100 unread' })).toBeVisible();
    ({ field, post } = await openChat(page));
    await expect(page.getByText('New', { exact: true })).toBeInViewport();
    await expect(post(3)).toBeInViewport();
    await page.getByRole('searchbox').fill('run 54321.');
    await page
      .getByRole('complementary')
      .getByRole('button', { name: /run 54321/ })
      .click();
    await expect(post(54321)).toBeInViewport();
    expect(await page.locator('[data-post]').count()).toBeLessThan(50);
    await page.getByRole('button', { name: 'New messages' }).click();
    await expect(post(100_000)).toBeInViewport();
    await expect(page.getByRole('img', { name: /unread/ })).toBeHidden();
    await team.json('chat', '--from', 'verifier', 'the\n\nnewest\n\nof\n\nall');
    await expect(post(100_001)).toBeInViewport({ ratio: 1 });
  });
});
