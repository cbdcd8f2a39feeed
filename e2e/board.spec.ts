import { MANUAL_TEAM } from '../test/repo';
import { expect, test } from './support/app';

const TEAM = `${MANUAL_TEAM}routing:\n  - { match: [页面], to: frontend }\n`;
const TITLE = '<b>订单页面</b>';

test('the person runs the board by mouse and keyboard', async ({ launch }) => {
  const { page, team } = await launch({ team: TEAM });
  const view = page.locator('[data-view]:not([inert])');
  const column = (name: string) => view.getByRole('region', { name, exact: true });
  const card = (name: string, id: string) => column(name).locator(`[data-task="${id}"]`);
  const dialog = page.getByRole('dialog');
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };

  await test.step('beside the terminals, a task is made and dispatched', async () => {
    await column('Board').getByRole('button', { name: 'New task' }).click();
    await dialog.getByLabel('Title').fill(TITLE);
    await dialog.getByLabel('Brief').fill('A brief that makes the form scroll.\n'.repeat(15));
    await dialog.getByText('Criteria, interfaces').click();
    await dialog.getByLabel('Depends on').fill('T9');
    await keys('Enter');
    await expect(dialog.getByRole('alert')).toContainText('There is no task "T9"');
    await expect(dialog.getByRole('alert')).toBeInViewport({ ratio: 1 });
    await dialog.getByLabel('Depends on').clear();
    await keys('Escape');
    await column('Board').getByRole('button', { name: 'New task' }).click();
    await dialog.getByLabel('Brief').fill('Use a **table**');
    await keys('ControlOrMeta+Enter');
    await card('To do', 'T1').getByRole('button', { name: 'Dispatch' }).click();
    await expect(card('To do', 'T1')).toContainText('sent to A');
    await team.api('message.inbox', { agent: 'A' });
    await card('Doing', 'T1').getByRole('button', { name: TITLE }).click();
    await expect(dialog.locator('strong')).toHaveText('table');
    await expect(dialog).toContainText('Rule 1: “页面” → frontend');
    await dialog.getByRole('tab', { name: 'Receipts' }).click();
    await expect(dialog.getByRole('tabpanel')).toContainText('Delivered');
    await dialog.getByRole('tab', { name: 'Log' }).click();
    await expect(dialog.getByRole('tabpanel')).toContainText('todo → doing: A has it');
    await keys('Escape');
  });

  await test.step('a drag does the deed, and a refusal says why', async () => {
    await team.api('task.create', { title: 'Orders API', owner: 'B', priority: 'high' });
    await team.api('task.create', { title: 'Docs', dependencies: ['T1', 'T2'] });
    await keys('g', 'b');
    await expect(view.getByRole('heading', { level: 1 })).toHaveText('Board');
    await card('To do', 'T2').dragTo(column('Doing'));
    await expect(card('To do', 'T2')).toContainText('sent to B');
    const change = await team.api('task.notify', { task: 'T2', interface: 'GET /orders', changeType: 'modify' });
    await expect(card('To do', 'T3')).toContainText('Interface change');
    await team.api('task.update', { task: 'T1', uses: ['GET /cart'] });
    const { id } = await team.api('task.notify', { task: 'T2', interface: 'GET /cart', changeType: 'remove' });
    await card('Doing', 'T1').dragTo(column('Review'));
    await expect(page.getByText('T1 cannot finish yet').first()).toBeVisible();
    expect(change.tasks).toEqual(['T3']);
    await team.api('message.ack', { messages: [id] });
    await team.api('task.update', { task: 'T1', status: 'review' });
    await card('Review', 'T1').dragTo(column('Doing'));
    await dialog.getByLabel('What should its owner mend?').fill('Sort by date');
    await dialog.getByRole('button', { name: 'Send back' }).click();
    await card('Doing', 'T1').dragTo(column('Done'));
    await expect(card('Done', 'T1')).toContainText('Unchecked');
  });

  await test.step('the keys select, move, edit and search', async () => {
    await card('To do', 'T2').locator('[data-open]').focus();
    await keys('j', 'l');
    await expect(card('Done', 'T1').locator('[data-open]')).toBeFocused();
    await keys('Shift+ArrowLeft');
    await expect(card('Review', 'T1').locator('[data-open]')).toBeFocused();
    await keys('e');
    await dialog.getByLabel('Title').fill('Order list');
    await keys('Enter');
    await expect(card('Review', 'T1').getByRole('button', { name: 'Order list' })).toBeFocused();
    await card('To do', 'T3').hover();
    await card('To do', 'T3').getByRole('button', { name: 'Actions for T3' }).click();
    await page.getByRole('menuitem', { name: 'Mark blocked' }).click();
    await dialog.getByLabel('What blocks it?').fill('No screenshots yet');
    await dialog.getByRole('button', { name: 'Mark blocked' }).click();
    await expect(card('To do', 'T3')).toContainText('No screenshots yet');
    await card('Review', 'T1').dragTo(column('Done'));
    await expect(card('Done', 'T1')).toBeVisible();
    await keys('/');
    await page.keyboard.type('order');
    await expect(view.locator('[data-task]')).toHaveCount(2);
    await view.getByRole('button', { name: 'Flagged' }).click();
    await view.getByRole('button', { name: 'Clear filters' }).click();
    await view.getByLabel('Owner').selectOption('B');
    await expect(view.locator('[data-task]')).toHaveText([/Orders API/]);
  });

  await test.step('a card is dispatched as a shell job', async () => {
    await team.api('task.create', { title: 'Count', owner: 'B' });
    await card('To do', 'T4').locator('[data-open]').click();
    await dialog.getByRole('button', { name: 'Actions for T4' }).click();
    await page.getByRole('menuitem', { name: 'Choose agent and runtime' }).click();
    await dialog.getByLabel('Runtime').selectOption('process');
    await dialog.getByLabel('Command').fill('echo $((6 * 7)) orders');
    await keys('Enter');
    await expect(dialog.getByRole('img', { name: 'Done' }).first()).toBeVisible();
    await expect(dialog).toContainText('42 orders');
    await keys('Escape');
  });

  await test.step('a run that was started elsewhere is bound and finalized', async () => {
    await card('To do', 'T2').locator('[data-open]').click();
    await dialog.getByRole('button', { name: 'Actions for T2' }).click();
    await page.getByRole('menuitem', { name: 'Bind a run' }).click();
    await dialog.getByRole('textbox', { name: 'Run' }).fill('CI job 812');
    await keys('Enter');
    await dialog.getByRole('button', { name: 'It failed' }).click();
    await expect(dialog.getByRole('region', { name: 'Run' })).toContainText(/Failed.*CI job 812/);
    await keys('Escape');
  });

  await test.step('the graph shows who waits, and a schedule is added and changed', async () => {
    await view.getByRole('radio', { name: 'Dependencies' }).click();
    await expect(view.locator('[data-edge$=" T3"]')).toHaveCount(2);
    await view.getByRole('radio', { name: 'Schedules' }).click();
    await view.getByRole('button', { name: 'New schedule' }).click();
    await dialog.getByLabel('Name').fill('standup');
    await dialog.getByLabel('Title').fill('Daily stand-up');
    await keys('Enter');
    await expect(view.getByRole('row', { name: 'standup' })).toContainText('0 9 * * 1-5');
    await view.getByRole('button', { name: 'Edit standup' }).click();
    await dialog.getByLabel('When').fill('30 8 * * *');
    await keys('Control+Enter');
    await expect(view.getByRole('row', { name: 'standup' })).toContainText('30 8 * * *');
    await view.getByRole('button', { name: 'Remove standup' }).click();
    await dialog.getByRole('button', { name: 'Remove' }).click();
    await expect(view.getByText('No schedules')).toBeVisible();
  });
});
