import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { MAX_LOG_BYTES } from '../runs/log-file';
import { hideTokens } from './log';

const KEYS = ['key-of-the-hub-1', 'key-of-an-agent-2', 'key-of-a-server-3', 'password-in-url-4'];
const env = { SOME_API_KEY: KEYS[0], DATABASE_URL: `postgres://me:${KEYS[3]}@localhost/db`, SORT_KEY: 'title' };
const team = `version: 1
setup: "true"
isolation: worktree
schedules: { often: { cron: "* * * * *", title: Look } }
agents:
  A:
    role: backend
    engine: manual
    env: { SERVICE_TOKEN: ${KEYS[1]} }
    mcp: { docs: { url: "http://127.0.0.1/", headers: { Authorization: Bearer ${KEYS[2]} } } }
`;
const job = { title: 'Job', agent: 'A', runtime: 'process', wait: true } as const;

test('an untrusted project runs no schedule, and its refusals show no value of team.yaml', async () => {
  const clock = manualClock();
  const { hub, as } = await testHub({ team, clock, trust: false });
  await clock.advance(120_000);
  expect(hub.tasks.list()).toEqual([]);
  const { message } = await as('A')('checkout.get', {}).catch((error) => error);
  expect(message).toContain('agents.A.env');
  expect(message).not.toContain('key-of');
});

test('keys and tokens that a run prints are in no answer, log, journal or mirror', async () => {
  const { hub, call } = await testHub({ team, env, clock: manualClock() });
  const command = `echo title $SOME_API_KEY $DATABASE_URL $TEAM_TOKEN; grep -o 'key-of-[a-z-]*.' .team/team.yaml; false`;
  const { conclusion } = await call('task.dispatch', { ...job, command });
  expect(conclusion).toContain('title [hidden] postgres://me:[hidden]@localhost/db bp_[hidden]\n[hidden]\n[hidden]');
  await call('task.create', { title: KEYS.join(' ') });
  await hub.life.stop();
  const { dataDir, sharedDir } = hub.project;
  for (const folder of [sharedDir, join(dataDir, 'journal'), join(dataDir, 'runs', 'R1')]) {
    for (const name of readdirSync(folder)) {
      expect(readFileSync(join(folder, name), 'utf8'), name).not.toMatch(new RegExp([...KEYS, 'bp_ey'].join('|')));
    }
  }
});

test("a run's log that passes its limit loses its beginning, and the run goes on", async () => {
  const { hub, call } = await testHub();
  const path = join(hub.project.dataDir, 'runs', 'R1', 'output.log');
  const flood = `yes ${'x'.repeat(99)} | head -c ${MAX_LOG_BYTES + 1000}`;
  const command = `${flood}; until head -n 1 '${path}' | grep -q dropped; do sleep 0.02; done; echo; echo end`;
  expect(await call('task.dispatch', { ...job, command })).toMatchObject({ status: 'done' });
  expect(readFileSync(path, 'utf8')).toMatch(/^\[The log passed.*\nend\n$/s);
});

test('a megabyte of what only begins like a token stays as it is', () => {
  const text = 'bp_'.repeat(350_000);
  expect(hideTokens(text) === text).toBe(true);
});
