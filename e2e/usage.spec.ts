import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';
import { USAGE } from './support/model';

const TEAM = `version: 1
agents:
  A: { role: frontend, engine: claude, permission_mode: acceptEdits, fallback: B }
  B: { role: backend, engine: codex }
caps:
  task: { tokens: 700 }
`;
const PER_REPLY = USAGE.input + USAGE.cached + USAGE.output;

test('a runaway turn stops at its cap, a quota hands the task over, and tokens count once', async ({
  launch,
  model,
}) => {
  const app = await launch({
    team: TEAM,
    prepare(repo) {
      installClis(repo, model);
      mkdirSync(join(repo.home, '.claude'));
      const statusLine = { type: 'command', command: 'echo my own status' };
      writeFileSync(join(repo.home, '.claude', 'settings.json'), JSON.stringify({ statusLine }));
    },
  });
  const { team } = app;
  const crew = crewOf(team);
  const spentByA = async () => (await team.api('usage.report')).agents.find(({ agent }: any) => agent === 'A');
  const tile = () => app.page.locator('[data-tile="A"]');
  await crew.shows('A', 'my own status');
  await expect(app.page.locator('[data-agent="A"]')).toContainText('API key');

  await crew.say('A', 'Hello', 'processed');
  await expect.poll(async () => (await spentByA()).costUsd).toBeGreaterThan(0);
  expect(await spentByA()).toMatchObject({ tokens: PER_REPLY, unpricedTokens: 0 });
  await app.kill();
  await app.start();
  await crew.say('A', 'Hello again', 'processed');
  await crew.press('A', '/clear');
  await crew.shows('A', '❯\u00a0/clear');
  await crew.press('A', '\r');
  await expect.poll(() => crew.screen('A')).not.toContain('Hello again');
  await crew.say('A', 'And again', 'processed');
  await expect.poll(async () => (await spentByA()).tokens).toBe(model.requestsOf('A').length * PER_REPLY);

  model.script('A', async (turn) => {
    await turn.write('page.js', 'half done\n');
    for (const percent of [10, 20, 30]) await turn.team('progress', { task: 'T1', percent });
    return turn.hang();
  });
  await team.json('dispatch', '--title', 'Build the page', '--agent', 'A');
  await expect(tile()).toContainText('T1 reached its cap of 700 tokens');
  await crew.reaches('A', 'idle');

  model.script('A', (turn) => turn.fail(429));
  await tile().getByRole('button', { name: 'Allow more' }).click();
  await expect(tile()).toContainText('Out of quota');
  await expect.poll(() => model.timesSeen('B', '+half done')).toBe(1);
  await expect.poll(() => crew.agent('B')).toMatchObject({ task: { id: 'T1' }, locks: ['page.js'], state: 'idle' });

  model.script('A', () => 'Back.');
  await tile().getByRole('button', { name: 'Try now' }).click();
  await expect.poll(() => model.timesSeen('A', 'T1 was given to B')).toBe(1);

  await app.page.locator('[data-agent="B"]').getByRole('button', { name: /T1/ }).click();
  const costs = app.page.getByRole('table', { name: 'Cost' });
  await expect(costs.getByRole('row', { name: /^B/ })).toContainText(`${PER_REPLY}Unknown`);
  await expect(costs.getByRole('row', { name: /^Total/ })).toContainText('≥');
  expect((await team.run(['usage', 'show', '--task', 'T1'])).stdout).toMatch(/^B .* unknown$/m);
});

test('a routed run waits out its quota, and a failed review brings the stronger model', async ({ launch, model }) => {
  const yaml = `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: writer, engine: claude, permission_mode: acceptEdits }
routing:
  - { match: [post], to: writer, model: haiku }
review:
  - { by: MAIN, stronger_model: opus, checklist: { facts: It is true } }
`;
  const { team } = await launch({ team: yaml, page: false, prepare: (repo) => installClis(repo, model) });
  const task = () => team.api('task.show', { task: 'T1' });
  const asked = async () => (await team.api('message.list')).filter(({ type }: any) => type === 'review').length;

  model.script('A', (turn) => turn.fail(429));
  await team.json('dispatch', '--title', 'Write a post');
  await expect.poll(task).toMatchObject({ status: 'doing', flags: { paused: expect.stringContaining('quota') } });

  const refused = model.requests.length;
  model.script('A', async (turn) => void (await turn.write('post.md', `By ${model.requests.at(-1)!.model}\n`)));
  await team.json('usage', 'continue', 'A');
  await expect.poll(asked).toBe(1);
  expect(model.requests.at(-1)!.model).toContain('haiku');

  const items = [{ item: 'facts', pass: false, evidence: 'The year is wrong' }];
  await team.api('landing.verdict', { from: 'MAIN', task: 'T1', score: 3, items });
  await expect.poll(asked).toBe(2);
  expect(model.requests.at(-1)!.model).toContain('opus');
  const { total } = await team.api('usage.report', { task: 'T1' });
  expect(total).toMatchObject({ turns: 3, tokens: (model.requests.length - refused) * PER_REPLY, unpricedTokens: 0 });
});
