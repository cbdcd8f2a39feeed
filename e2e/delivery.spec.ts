import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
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

/** `CRASH_KILLS=200` makes this a soak test, and `CRASH_SEED` picks other moments. */
const KILLS = Number(process.env.CRASH_KILLS ?? 3);
const SEED = Number(process.env.CRASH_SEED ?? 1);
const SENDERS = ['S1', 'S2', 'S3', 'S4', 'S5'];
const RECIPIENTS = ['A', 'B'];
const CRASH_TEAM = `version: 1
agents:
${SENDERS.map((name) => `  ${name}: { role: sender, engine: manual }`).join('\n')}
  A: { role: frontend, engine: claude }
  B: { role: backend, engine: codex }
`;

function seeded(seed: number) {
  let state = seed * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** The processes that were started for an agent of this test, by the epoch of the token that they hold. */
function epochsAlive(home: string): number[] {
  const epochs = readdirSync('/proc').flatMap((pid) => {
    try {
      const env = readFileSync(`/proc/${pid}/environ`, 'utf8');
      const claim =
        env.includes(`HOME=${home}\0`) && env.includes('TEAM_AGENT_ID=') && /TEAM_TOKEN=bp_([^.]+)/.exec(env);
      return claim ? [JSON.parse(Buffer.from(claim[1]!, 'base64url').toString()).epoch] : [];
    } catch {
      return [];
    }
  });
  return [...new Set(epochs)];
}

test(`through ${KILLS} kills of the hub under load, each confirmed message arrives exactly once`, async ({
  launch,
  model,
}) => {
  test.setTimeout(240_000 + KILLS * 30_000);
  const app = await launch({ team: CRASH_TEAM, page: false, prepare: (repo) => installClis(repo, model) });
  const { team } = app;
  const crew = crewOf(team);
  const confirmed: { id: string; to: string; text: string }[] = [];
  let sending = true;

  const senders = SENDERS.map(async (from, index) => {
    const random = seeded(SEED + index + 1);
    for (let count = 0; sending; count++) {
      const [to, text] = [RECIPIENTS[Math.floor(random() * 2)]!, `${from}-${count}`];
      let sent: { id: string } | undefined;
      while (!sent) {
        sent = await team.api('message.send', { from, to: [to], text, id: text }).catch(() => undefined);
        // The pauses shape the load. Nothing that is asserted depends on them.
        await pause(random() * 1200);
      }
      confirmed.push({ id: sent.id, to, text });
    }
  });

  const random = seeded(SEED);
  for (let kill = 0; kill < KILLS; kill++) {
    // Three kills in four come while mail flows to one of the agents, and the others while they start.
    const [asked, agent] = [Date.now(), RECIPIENTS[kill % 2]!];
    if (kill % 4 !== 2)
      await expect.poll(() => model.requestsOf(agent).at(-1)?.at ?? 0, { intervals: [50] }).toBeGreaterThan(asked);
    await pause(random() * 1500);
    await app.kill();
    // Only the last request of each conversation is judged, and a soak test would not have the memory for all.
    model.requests.length = 0;
    await app.start();
  }
  sending = false;
  await Promise.all(senders);

  for (const agent of RECIPIENTS) {
    await team.api('message.send', { to: [agent], text: 'The end.', wait: 'processed', timeout: 180 });
    const mine = confirmed.filter(({ to }) => to === agent);
    expect(mine.length).toBeGreaterThan(0);
    expect(
      mine
        .filter(({ id }) => model.timesSeen(agent, id) !== 1)
        .map((mail) => ({ ...mail, seen: model.timesSeen(agent, mail.id) })),
    ).toEqual([]);
    const arrived = model
      .requestsOf(agent)
      .at(-1)!
      .incoming.join('\n')
      .match(/^S\d-\d+$/gm)!;
    expect(arrived.toSorted()).toEqual(mine.map(({ text }) => text).toSorted());
    expect((await crew.agent(agent)).mail.waiting).toBe(0);
  }
  test.info().annotations.push({ type: 'messages', description: String(confirmed.length) });

  if (process.platform !== 'linux') return;
  expect(epochsAlive(app.repo.home)).toEqual([KILLS + 1]);
  await app.stop();
  expect(epochsAlive(app.repo.home)).toEqual([]);
});
