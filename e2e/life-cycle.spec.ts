import { expect, test } from './support/app';

test('mail outlives a kill of the app, and the page comes back', async ({ launch }) => {
  const app = await launch();
  await expect(app.page).toHaveTitle(/Bullpen/);
  await app.team.json('say', '--to', 'A', '--text', 'before the kill');
  await app.kill();
  await app.start();
  await expect(app.page).toHaveTitle(/Bullpen/);
  expect(await app.team.json('status')).toMatchObject({ epoch: 2 });
  expect(await app.team.json('inbox', '--agent', 'A')).toMatchObject([{ text: 'before the kill' }]);
});
