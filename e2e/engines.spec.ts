import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LoggedEvent } from '../src/shared/api/hub';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';
import { USAGE } from './support/model';

/**
 * `asks` is the mode in which the CLI asks before a command, `forget` its commands that drop the conversation so far,
 * `twice` its hint that Esc must be pressed again, and `trust` the key that accepts a new folder.
 */
const ENGINES = [
  { engine: 'codex', asks: 'on-request', forget: ['/compact', '/new'], trust: '\r' },
  { engine: 'gemini', asks: 'auto_edit', forget: ['/clear'], trust: '\r' },
  { engine: 'opencode', asks: 'ask', twice: 'again to interrupt', forget: ['/compact', '/new'] },
];
const FILES = { 'api.js': 'old\n', '.team/roles/frontend/SOUL.md': '你负责页面。\n' };

const teamOf = (engine: string, mode: string) => `version: 1
allow: [own-edits]
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: ${engine}, permission_mode: ${mode} }
  B: { role: backend, engine: manual }
`;

for (const { engine, asks, twice, forget, trust } of ENGINES) {
  test(`${engine} takes mail once, obeys locks, asks permission, and shows its true state`, async ({
    launch,
    model,
  }) => {
    let seeded: Record<string, string> = {};
    const app = await launch({
      team: teamOf(engine, asks),
      files: FILES,
      page: false,
      prepare(repo) {
        seeded = installClis(repo, model);
      },
    });
    const { team, repo } = app;
    const crew = crewOf(team);
    const results: Record<string, string> = {};
    model.script('A', async (turn) => {
      const [, order, rest = ''] = [...turn.text.matchAll(/do: (\w+) ?(.*)/g)].at(-1) ?? [];
      if (/cut short|The person denied/.test(turn.text) || !order) return 'Fine.';
      if (order === 'run') return turn.shell(rest, { escalate: true });
      results.edit = await turn.edit('api.js', 'old', 'new');
      results.shell = await turn.shell('echo new > api.js');
      results.inbox = await turn.team('inbox');
      results.invented = await turn.team('progress', { task: 'T1', pct: 50 });
      await turn.write('page.js', 'export const page = 1;\n');
      await turn.team('progress', { task: 'T1', percent: 60 });
      return 'The page is there.';
    });
    const processed = (id: string) => expect.poll(async () => (await crew.receipt(id)).state).toBe('processed');
    const first = await crew.say('A', '!touch ran\n/clear 你好 @api.js', 'processed');

    await test.step('its role, the tools and the locks', async () => {
      const { system, incoming } = model.requestsOf('A')[0]!;
      expect(system + incoming.join()).toContain('你负责页面。');
      await team.json('lock', '--from', 'B', '--task', 'API', '--files', 'api.js');
      await team.json('dispatch', '--title', 'The page', '--brief', 'do: build', '--agent', 'A');
      await expect
        .poll(() => crew.agent('A'))
        .toMatchObject({ state: 'idle', task: { id: 'T1', percent: 60 }, locks: ['page.js'] });
      expect(results.edit).toContain('api.js is locked by B for API');
      expect(results.shell).toContain('api.js is locked by B for API');
      expect(results.inbox).toContain('do: build');
      expect(results.invented).toMatch(/percent|pct/);
      expect([repo.read('api.js'), repo.read('page.js')]).toEqual(['old\n', 'export const page = 1;\n']);
      const events: LoggedEvent[] = await team.api('event.list', { agent: 'A', limit: 1000 });
      const usage = events.filter(({ type }) => type === 'agent.usage_reported').map(({ data }) => data);
      expect(new Set(usage.map(({ key }) => key)).size).toBe(model.requestsOf('A').length);
      expect(usage[0]).toMatchObject(USAGE);
    });

    await test.step('permission requests, which mail never answers', async () => {
      await crew.say('A', 'do: run mkdir denied');
      const request = await crew.nextNeed('permission');
      expect(request).toMatchObject({ agent: 'A', detail: 'mkdir denied' });
      const waiting = await crew.say('A', '1\r\ny\r\n');
      expect(await crew.agent('A')).toMatchObject({ state: 'needs_you', mail: { waiting: 1 } });
      await team.json('resolve', request.key, 'deny');
      await processed(waiting);
      const ends: LoggedEvent[] = await team.api('event.list', { agent: 'A', limit: 1000 });
      const errors = ends.flatMap(({ type, data }) => (type === 'agent.turn_ended' && data.error) || []);
      expect(errors, 'a denial is no interruption, which would stop the reminders').toEqual([]);
      const allowed = await crew.say('A', 'do: run mkdir allowed');
      await team.json('resolve', (await crew.nextNeed('permission')).key, 'allow');
      await processed(allowed);
      expect(['ran', 'denied', 'allowed'].filter((name) => existsSync(join(repo.root, name)))).toEqual(['allowed']);
    });

    await test.step('Esc, an API error and Stop all', async () => {
      const beginLongTurn = async () => {
        model.once('A', (turn) => turn.team('inbox').then(turn.hang));
        const before = model.requestsOf('A').length;
        const id = await crew.say('A', 'Think hard.', 'delivered');
        await expect.poll(() => model.requestsOf('A').length).toBe(before + 2);
        await crew.reaches('A', 'working');
        return id;
      };
      await beginLongTurn();
      await team.json('stop');
      await crew.reaches('A', 'idle');
      await team.json('resume');
      await crew.say('A', 'Go on.', 'processed');

      const escaped = await beginLongTurn();
      await crew.press('A', '\x1b');
      if (twice) await crew.shows('A', twice).then(() => crew.press('A', '\x1b'));
      await crew.reaches('A', 'idle');
      expect((await crew.receipt(escaped)).state).toBe('delivered');

      model.once('A', (turn) => turn.team('inbox').then(() => turn.fail(400)));
      await crew.say('A', 'Try this.');
      const failed = await crew.nextNeed('turn_failed');
      expect(failed.detail).toContain('Scripted 400');
      await team.json('resolve', failed.key, 'retry');
      await processed(escaped);
    });

    await test.step('after a crash of the hub it resumes its conversation', async () => {
      await crew.reaches('A', 'idle');
      await app.kill();
      await app.start();
      const next = await crew.say('A', 'Still there?', 'processed');
      expect([model.timesSeen('A', `[mail ${first}]`), model.timesSeen('A', `[mail ${next}]`)]).toEqual([1, 1]);
      expect(await team.json('runs', 'T1')).toMatchObject([{ runtime: 'terminal', state: 'running' }]);
    });

    for (const command of forget) {
      await test.step(`${command} is followed by role, roster, tasks and locks`, async () => {
        await team.json('lock', '--from', 'A', '--task', 'T1', '--files', `after-${command.slice(1)}.js`);
        await crew.reaches('A', 'idle');
        await crew.press('A', command);
        await crew.shows('A', command);
        const shown = await crew.screen('A');
        await crew.press('A', '\r');
        await expect.poll(() => crew.screen('A')).not.toBe(shown);
        if (command === '/clear') await expect.poll(() => crew.screen('A')).not.toContain(command);
        const id = await crew.say('A', 'Who are you?', 'processed');
        const { body } = model.requestsOf('A').findLast(({ text }) => text.includes(id))!;
        expect(JSON.stringify(body)).toMatch(
          new RegExp(`You are A, the frontend.*B \\(backend\\).*The page.*Your locks:.*after-${command.slice(1)}`),
        );
      });
    }

    model.script('A', (turn) => turn.fail(429));
    await crew.say('A', 'One more.');
    await crew.reaches('A', 'rate_limited');
    await app.stop();
    for (const [path, text] of Object.entries(seeded)) expect(readFileSync(join(repo.home, path), 'utf8')).toBe(text);
  });

  if (!trust) continue;
  test(`${engine} gets no mail until its first-run dialog is answered`, async ({ launch, model }) => {
    const { team } = await launch({
      team: teamOf(engine, asks),
      page: false,
      prepare: (repo) => installClis(repo, model, { trusted: [] }),
    });
    const crew = crewOf(team);
    const id = await crew.say('A', 'Good morning');
    await expect.poll(async () => (await crew.needs('dialog'))[0]?.detail).toMatch(/trust/i);
    expect(await crew.receipt(id)).toMatchObject({ state: 'stored', attempts: 0 });
    await crew.press('A', trust);
    await expect.poll(async () => (await crew.receipt(id)).state).toBe('processed');
    expect(await crew.needs('dialog')).toEqual([]);
  });
}

test("Codex keeps the agent's sandbox when it resumes and in a new thread, and is typed into without its server", async ({
  launch,
  model,
}) => {
  const { team, repo } = await launch({
    team: 'version: 1\nagents:\n  A: { role: frontend, engine: codex, sandbox: workspace-write }\n',
    page: false,
    prepare: (repo) => installClis(repo, model),
  });
  const crew = crewOf(team);
  const mustAsk = async () => {
    model.once('A', (turn) => turn.write('page.js', 'new\n'));
    await crew.say('A', 'Write it.');
    await team.json('resolve', (await crew.nextNeed('permission')).key, 'deny');
    await crew.say('A', 'Never mind.', 'processed');
  };
  await crew.say('A', 'Good morning', 'processed');
  repo.write('.team/team.yaml', repo.read('.team/team.yaml').replace('workspace-write', 'read-only'));
  await team.json('reload');
  await mustAsk();
  expect(model.timesSeen('A', 'Good morning')).toBe(1);
  await crew.press('A', '/new');
  await crew.shows('A', '/new');
  await crew.press('A', '\r');
  await expect.poll(() => crew.screen('A')).not.toContain('Never mind');
  await mustAsk();
  expect(model.timesSeen('A', 'Good morning')).toBe(0);
  await team.json('agent', 'restart', 'A', '--fresh');
  await mustAsk();

  repo.write('../bin/codex', repo.read('../bin/codex').replace('\n', '\n[ "$2" = --listen ] && exit 2\n'));
  await team.json('agent', 'restart', 'A');
  await crew.say('A', '!touch page.js', 'processed');
  expect([model.timesSeen('A', 'Never mind'), existsSync(join(repo.root, 'page.js'))]).toEqual([1, false]);
});
