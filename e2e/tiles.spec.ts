import { expect, test } from './support/app';
import { numbered, PROMPT, shellTeam, tileOf } from './support/terminals';

const [SMALL, LARGE] = [
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];

test('tiles follow the size of the window until the person arranges them', async ({ launch }) => {
  const { page, team } = await launch({ ...shellTeam(numbered(7)), page: 'browser', viewport: SMALL });
  const tiles = page.locator('[data-tile]');
  const last = tileOf(page, 'a7');
  const isFitted = async () => 'fittedTo' in JSON.parse((await team.api('terminal.layout')).layout);
  await expect(tiles).toHaveCount(4);
  await last.tab.click();
  await expect(last.rows).toContainText(PROMPT);

  await test.step('the terminal in use stays in sight, and keeps the keyboard', async () => {
    for (const [size, count] of [
      [LARGE, 7],
      [SMALL, 4],
    ] as const) {
      await page.setViewportSize(size);
      await expect(tiles).toHaveCount(count);
      await expect(last.body.locator('textarea')).toBeFocused();
      await page.keyboard.type(`echo tiles$((${count}))\n`);
      await expect(last.rows).toContainText(`tiles${count}`);
    }
  });

  await test.step('a saved layout is fitted to the next window', async () => {
    const address = page.url();
    await page.goto('about:blank');
    await page.setViewportSize(LARGE);
    await page.goto(address);
    await expect(tiles).toHaveCount(7);
  });

  await test.step('a drop or a dragged sash ends that', async () => {
    await last.tab.dragTo(page.locator('[data-tile="a1"]'));
    await expect.poll(isFitted).toBe(false);
    await page.getByRole('button', { name: 'Terminal menu' }).first().click();
    await page.getByRole('menuitem', { name: 'Arrange tiles to fit' }).click();
    await expect.poll(isFitted).toBe(true);
    const { x, y } = (await page.locator('[data-tile="a2"]').boundingBox())!;
    await page.mouse.move(x, y + 50);
    await page.mouse.down();
    await page.mouse.move(x - 60, y + 50);
    await page.mouse.up();
    await expect.poll(isFitted).toBe(false);
    await page.setViewportSize(SMALL);
    await page.reload();
    await expect(last.rows).toContainText('tiles4');
    await expect(tiles).toHaveCount(7);
  });

  await test.step('tiles behind a maximised one keep their shares of a window that shrinks', async () => {
    const { tab, body } = tileOf(page, 'a2');
    const width = async () => (await body.boundingBox())!.width;
    const before = await width();
    for (const reopen of [false, true]) {
      await page.setViewportSize(LARGE);
      await expect.poll(width).toBeGreaterThan(before + 100);
      await tab.dblclick();
      await expect.poll(async () => (await team.api('terminal.layout')).layout).toContain('maximizedNode');
      const address = page.url();
      if (reopen) await page.goto('about:blank');
      await page.setViewportSize(SMALL);
      if (reopen) await page.goto(address);
      await expect.poll(width).toBeLessThan(SMALL.width);
      await expect(tiles).toHaveCount(1);
      await tab.dblclick();
      await expect(tiles).toHaveCount(7);
      await expect.poll(width).toBeCloseTo(before, -1);
    }
  });
});
