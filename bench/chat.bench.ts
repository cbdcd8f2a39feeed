import { expect, test } from '../e2e/support/app';
import { fillChat } from './support/busy';
import { clientOf } from './support/client';
import { HISTORY_TEAM } from './support/history';
import { percentile } from './support/measure';
import { report } from './support/row';

test('scrolling a long chat', async ({ launch }) => {
  const { page, team } = await launch({ team: HISTORY_TEAM, page: 'browser' });
  await fillChat(clientOf(team.address()!), 100_000);
  await page.getByRole('navigation').getByRole('button', { name: /Chat/ }).click();
  const list = page.getByRole('region', { name: 'Messages' });
  await expect(list).toContainText('Post');
  const frames = await list.evaluate(async (element) => {
    const times: number[] = [];
    element.scrollTop = element.scrollHeight / 2;
    for (let last = await new Promise(requestAnimationFrame); times.length < 600; element.scrollTop -= 100) {
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - last);
      last = performance.now();
    }
    return times;
  });
  await expect(list).toContainText('Post');
  report({
    work: 'A frame while scrolling through 100,000 chat messages, p95',
    unit: 'ms',
    value: percentile(frames, 0.95),
  });
});
