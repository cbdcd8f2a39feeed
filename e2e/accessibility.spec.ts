import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './support/app';
import { BUSY_PROJECT, keepBusy } from './support/busy-team';

test('no view has a serious accessibility fault, in light or in dark', async ({ launch }) => {
  const app = await launch({ ...BUSY_PROJECT, viewport: { width: 1280, height: 720 } });
  const { page } = app;
  await keepBusy(app);
  const faults: string[] = [];
  let axeSource: string | undefined;

  const audit = async (place: string, part = 'html') => {
    await expect(page.locator('[role=status][aria-busy]:visible')).toHaveCount(0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      // Legacy mode opens no second page, which Electron cannot give.
      const axe = new AxeBuilder({ page, axeSource })
        .include(part)
        .exclude('[inert]')
        .setLegacyMode()
        .options({ resultTypes: ['violations'] });
      // The page keeps axe, and loading it again would take longer than most audits.
      axeSource = ';';
      // A theme changes nothing but colours.
      if (colorScheme === 'dark') axe.withRules('color-contrast');
      for (const { id, impact, nodes } of (await axe.analyze()).violations) {
        if (impact !== 'serious' && impact !== 'critical') continue;
        faults.push(...nodes.map(({ html }) => `${place}, ${colorScheme}: ${id} in ${html.slice(0, 160)}`));
      }
    }
  };

  const views = await page.getByRole('navigation', { name: 'Views' }).getByRole('button').all();
  expect(views.length).toBeGreaterThan(5);
  for (const view of views) {
    await view.click();
    await audit(await view.innerText());
    const shown = page.locator('[data-view]:not([inert], [data-view=team])');
    const tabs = await shown.locator('[role=tab], nav[aria-label=Settings] button').all();
    for (const tab of tabs.slice(1)) {
      await tab.click();
      await audit(await tab.innerText(), '[data-view]:not([inert])');
    }
  }

  const dialogs = {
    'Needs you': () => page.getByRole('button', { name: /needs? you/ }).click(),
    palette: () => page.getByRole('button', { name: 'Search and commands' }).click(),
    shortcuts: () => page.keyboard.press('?'),
    form: () => page.keyboard.press('c'),
    card: () => page.evaluate("location.hash = '#/board?card=T1'"),
  };
  for (const [name, open] of Object.entries(dialogs)) {
    await open();
    await expect(page.getByRole('dialog')).toBeVisible();
    await audit(name, '[role=dialog]');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  expect(faults).toEqual([]);
});
