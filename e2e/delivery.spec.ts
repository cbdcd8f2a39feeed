import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

const CLAUDE = `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: claude, permission_mode: acceptEdits }
`;

test('mail waits behind a first-run dialog, then arrives whole, in order, and past a draft', async ({
  launch,
  model,
}) => {
  const { team, repo } = await launch({
    team: CLAUDE,
    page: false,
    prepare: (repo) => installClis(repo, model, { trusted: [] }),
  });
  const crew = crewOf(team);
  const texts = ['!touch ran', '/clear', `你好，世界。\n${'line\n'.repeat(2000)}ends in \\`, ...'abcdefg'];
  const ids: string[] = [];
  for (const text of texts) ids.push(await crew.say('A', text));

  await crew.shows('A', 'trust this folder');
  await crew.nextNeed('dialog');
  expect(await crew.receipt(ids[0]!)).toMatchObject({ state: 'stored', attempts: 0, why: 'it waits for the person' });
  await crew.press('A', '\x1b[B');
  await expect.poll(() => crew.screen('A')).toMatch(/❯.*Yes/);
  await crew.press('A', '\r');
  await expect.poll(async () => (await crew.receipt(ids.at(-1)!)).state).toBe('processed');

  const [request, ...others] = model.requestsOf('A');
  expect(others).toEqual([]);
  expect(request!.text.match(/(?<=\[mail )m[\w-]+/g)).toEqual(ids);
  for (const text of texts) expect(request!.text).toContain(`\n${text}\n`);
  expect(existsSync(join(repo.root, 'ran'))).toBe(false);
  expect(await crew.needs('dialog')).toEqual([]);

  await crew.press('A', 'my half-typed line');
  await crew.shows('A', 'my half-typed line');
  await crew.say('A', 'past the draft', 'processed');
  expect(model.timesSeen('A', 'half-typed')).toBe(0);
  await crew.shows('A', 'my half-typed line');

  await test.step("without the CLI's own channel, mail is held for the draft and then typed", async () => {
    const presence = join(repo.home, '.claude', 'sessions', `${(await crew.agent('A')).pid}.json`);
    rmSync(JSON.parse(readFileSync(presence, 'utf8')).messagingSocketPath);
    const id = await crew.say('A', '!touch ran');
    await expect.poll(async () => (await crew.agent('A')).mail.wait).toBe('draft');
    await crew.press('A', '\x15');
    await expect.poll(async () => (await crew.receipt(id)).state).toBe('processed');
    expect([model.timesSeen('A', id), model.timesSeen('A', 'half-typed')]).toEqual([1, 0]);
    expect(existsSync(join(repo.root, 'ran'))).toBe(false);
  });
});
