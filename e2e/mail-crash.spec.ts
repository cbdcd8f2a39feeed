import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { seeded } from '../test/seeded';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

/** `MAIL_KILLS=200` makes this a soak test, and `CRASH_SEED` picks other moments. */
const KILLS = Number(process.env.MAIL_KILLS ?? 3);
const SEED = Number(process.env.CRASH_SEED ?? 1);
const SENDERS = ['S1', 'S2', 'S3', 'S4', 'S5'];
const RECIPIENTS = ['A', 'B'];
const CRASH_TEAM = `version: 1
agents:
${SENDERS.map((name) => `  ${name}: { role: sender, engine: manual }`).join('\n')}
  A: { role: frontend, engine: claude }
  B: { role: backend, engine: codex }
`;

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
