import type { Locator, Page } from '@playwright/test';
import type { Add } from '../support/growth';
import { clickToRest, clickToScreen, switchTo, viewNames } from '../support/page';
import type { Call } from './day';

const TABS = '[role=tab], [role=radio], nav[aria-label=Settings] button';

/** It ends on the first tab, where it began. */
async function openTabs(place: Locator, name: string, add: Add): Promise<void> {
  for (const tab of (await place.locator(TABS).all()).toReversed()) {
    if (await tab.isVisible())
      add(`${name} › ${(await tab.innerText()).replace(/\s*\d+$/, '')}`, await clickToRest(tab));
  }
}

/** Opens each view, tab and dialog. */
export async function lookAround(page: Page, add: Add): Promise<void> {
  for (const [index, name] of [...(await viewNames(page)).entries()].toReversed()) {
    add(name, await switchTo(page, index));
    if (index > 0) await openTabs(page.locator('main > [data-view]:not([inert])'), name, add);
  }
  const dialog = page.getByRole('dialog');
  const openers = {
    'Needs you': page.getByRole('button', { name: /needs? you/ }).first(),
    'The palette': page.getByRole('button', { name: 'Search and commands' }),
    'New task': page.getByRole('button', { name: 'New task' }),
    'A card': page
      .locator('[data-task]')
      .getByRole('button', { name: /Open task/ })
      .first(),
  };
  for (const [name, button] of Object.entries(openers)) {
    add(name, await clickToRest(button));
    await dialog.waitFor();
    await openTabs(dialog, name, add);
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'hidden' });
  }
}

/** From a click until the page shows what came of it. */
export async function act(page: Page, call: Call, round: string, add: Add): Promise<void> {
  const names = await viewNames(page);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const text = `Clicked ${round}.`;
  await button('New task').click();
  await page.getByRole('textbox', { name: 'Title' }).fill(text);
  await page.getByRole('combobox', { name: 'Priority' }).selectOption('urgent');
  add('Create', await clickToScreen(button('Create'), '[data-task]', text));
  const card = page.locator('[data-task]', { hasText: text });
  const task = await card.getAttribute('data-task');
  add('Dispatch', await clickToScreen(card.getByRole('button', { name: 'Dispatch' }), `[data-task="${task}"]`, 'MAIN'));
  await call('task.update', { task, status: 'cancelled' });

  await switchTo(page, names.indexOf('Chat'));
  await page.getByRole('textbox', { name: 'Message' }).fill(`@D ${text}`);
  add('Send', await clickToScreen(button('Send'), '[data-post]', text));
  await switchTo(page, 0);
}
