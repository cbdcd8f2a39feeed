import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { MANUAL_TEAM } from '../../../test/repo';
import { parseTeamFile } from './config';

const RUNNING = `${MANUAL_TEAM}  # keeps the lights on\n  C: { role: ops, engine: command, command: [touch, ran] }\n`;

test.each([
  ['engine: manual }\n  B', 'engine: manuel }\n  B', /line 5: agents.A.engine: must be one of claude, .*manual$/],
  ['role: backend', 'roel: backend', /line 6: agents.B: has no field "roel". It takes: role, engine/],
  ['  B:', '  a:', /line 6: agents.a: is the same name as A/],
  ['  B:', '  Human:', /line 6.*reserved/],
  ['  B:', '\tB:', /line 6: Tabs/],
  ['topology: star', 'coordinator: Z', /line 2: coordinator: names no agent/],
  ['topology: star', 'review: [{ of: Bakend, by: A }]', /line 2: review.0.of: .*did you mean backend/],
  ['topology: star', 'topology：star', /line 2: .*full-width colon/],
  ['role: backend, engine: manual }', 'role: backend, engine: manual }\n\u00a0 C: {}', /line 7: .*non-breaking/],
  ['version: 1', '```yaml\nversion: 1', /line 1: .*Markdown fence/],
  ['role: backend', 'role: ', /line 6: agents.B.role is empty/],
  ['role: backend', 'role: backend, mcp: { docs: { uri: x } }', /agents.B.mcp.docs: needs either `command`.* or `url`/],
  ['topology: star', 'schedules: { daily: { title: x, cron: noon } }', /schedules.daily.cron: must be five fields/],
  ['topology: star', "schedules: { d: { title: x, cron: '0 9 * * *', timezone: Mars } }", /d.timezone: must be a time/],
  ['version: 1\n', '', /line 1: version/],
])('changing %j to %j is refused with its line', (from, to, message) => {
  expect(() => parseTeamFile(MANUAL_TEAM.replace(from, to))).toThrow(message);
});

test('a byte order mark, CRLF, blank lines and letter case change nothing', async () => {
  const saved = `\ufeff${MANUAL_TEAM.replace('star', 'Star').replaceAll('manual', 'MANUAL').replaceAll('\n', '\r\n\r\n')}`;
  expect((await testHub({ team: saved })).hub.config.current).toEqual(parseTeamFile(MANUAL_TEAM).config);
});

test('a section with nothing left in it counts as absent', () => {
  const emptied = `${MANUAL_TEAM}checks:\n  # test: { run: npm test }\nrouting:\n`;
  expect(parseTeamFile(emptied).config).toEqual(parseTeamFile(MANUAL_TEAM).config);
});

test('UTF-16 is refused by name', async () => {
  const team = await testHub();
  team.repo.write('.team/team.yaml', Buffer.from(`\ufeff${MANUAL_TEAM}`, 'utf16le'));
  await expect(team.restart()).rejects.toThrow('team.yaml is not UTF-8');
});

test('commands wait for trust, and again when they change', async () => {
  const team = await testHub({ team: RUNNING, trust: false });
  expect(() => team.hub.config.requireTrust()).toThrow('agents.C.command');
  await expect(team.as('A')('config.trust', {})).rejects.toMatchObject({ code: 'forbidden' });
  expect(team.repo.git('status', '--porcelain')).toBe('');
  await team.call('attention.answer', { key: 'trust', action: 'trust' });
  await team.restart();
  expect(team.hub.config.untrusted).toEqual([]);
  team.repo.write('.team/team.yaml', RUNNING.replace('ran', 'other'));
  await team.restart();
  expect(team.hub.attention.list('trust')).toMatchObject([{ detail: 'agents.C.command: ["touch","other"]' }]);
});

test("a form keeps the file's comments, refuses a bad value, and never adopts an edit made on disk", async () => {
  const team = await testHub({ team: RUNNING, trust: false });
  const set = (path: string[], value: unknown) => team.call('config.set', { changes: [{ path, value }] });
  await set(['agents', 'C', 'model'], 'opus');
  expect(team.repo.read('.team/team.yaml')).toMatch(/# keeps the lights on\n.*model: opus/);
  expect(team.hub.config.untrusted).not.toEqual([]);
  await expect(set(['topology'], 'ring')).rejects.toMatchObject({ code: 'invalid' });
  team.repo.write('.team/team.yaml', RUNNING.replace('star', 'open'));
  await expect(set(['agents', 'C', 'model'], 'haiku')).rejects.toMatchObject({ code: 'conflict' });
  await team.call('config.restore', {});
  expect(team.repo.read('.team/team.yaml')).toContain('topology: star');
});
