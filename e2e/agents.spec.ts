import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

const teamWith = (claude: string, more = '') => `version: 1
${more}
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: claude, ${claude} }
  B: { role: backend, engine: manual }
`;
const EDITS = teamWith('permission_mode: acceptEdits', 'remind_after: 1');

test('Claude Code works under its role and the locks, and a forgotten report reaches the person', async ({
  launch,
  model,
}) => {
  const files = {
    'api.js': 'old\n',
    '.team/roles/frontend/SOUL.md': '\ufeff你负责页面。\r\n',
    '.team/roles/frontend/references/css.md': 'SHELVED',
  };
  const { team, repo } = await launch({ team: EDITS, files, page: false, prepare: (repo) => installClis(repo, model) });
  const crew = crewOf(team);
  await team.json('lock', '--from', 'B', '--task', 'API', '--files', 'api.js');

  const results: Record<string, string> = {};
  model.script('A', async (turn) => {
    if (!turn.text.includes('Build the page')) return 'I think it is finished.';
    results.edit = await turn.edit('api.js', 'old', 'new');
    results.shell = await turn.shell('echo new > api.js');
    results.settings = await turn.write('.team/team.yaml', 'version: 1');
    results.invented = await turn.team('progress', { task: 'T1', pct: 50 });
    await turn.write('page.js', 'export const page = 1;\n');
    await turn.team('progress', { task: 'T1', percent: 60 });
    return 'The page is there.';
  });
  await team.json('dispatch', '--title', 'Build the page', '--agent', 'A');
  const unreported = await crew.nextNeed('unreported');

  expect(results.edit).toContain('api.js is locked by B for API');
  expect(results.shell).toContain('api.js is locked by B for API');
  expect(results.settings).toContain('Agents may not edit .team/team.yaml');
  expect(results.invented).toMatch(/percent|pct/);
  expect(repo.read('api.js')).toBe('old\n');
  expect(await crew.agent('A')).toMatchObject({ state: 'idle', task: { id: 'T1', percent: 60 }, locks: ['page.js'] });
  expect(model.timesSeen('A', 'T1 is still in Doing')).toBe(1);
  expect(unreported.detail).toMatch(/I think it is finished\.[\s\S]*\+export const page = 1;/);

  const { system, body } = model.requestsOf('A')[0]!;
  expect(system).toContain('你负责页面。');
  expect(system).toContain('css.md');
  expect(system).not.toContain('SHELVED');
  expect(JSON.stringify(body.tools)).toContain('mcp__team__done');

  await team.json('resolve', unreported.key, 'finish');
  expect((await team.json('task', 'show', 'T1')).status).not.toBe('doing');

  await test.step('an edit that the person asks for in the tile opens a card', async () => {
    model.script('A', (turn) => turn.text.includes('a readme') && turn.write('README.md', 'hello\n'));
    await crew.press('A', 'write a readme');
    await crew.shows('A', 'write a readme');
    await crew.press('A', '\r');
    await expect.poll(async () => (await crew.agent('A')).task?.title).toBe('Edit README.md');
  });

  for (const command of ['/compact', '/clear']) {
    await test.step(`${command} is followed by role, roster, tasks and locks`, async () => {
      await crew.nextNeed('unreported');
      await crew.press('A', command);
      await crew.shows('A', `❯\u00a0${command}`);
      await crew.press('A', '\r');
      await expect.poll(() => crew.screen('A')).toMatch(command === '/clear' ? /^(?![\s\S]*Compacted)/ : /Compacted/);
      const id = await crew.say('A', 'Who are you?', 'processed');
      const { messages } = model.requestsOf('A').findLast(({ text }) => text.includes(id))!.body;
      expect(JSON.stringify(messages)).toMatch(
        /You are A, the frontend.*B \(backend\).*Edit README\.md.*Your locks:.*README\.md/,
      );
    });
  }
});

test('permission requests are answered from Needs you, and mail never answers one', async ({ launch, model }) => {
  const yaml = teamWith('permission_mode: manual');
  const { team, repo } = await launch({ team: yaml, page: false, prepare: (repo) => installClis(repo, model) });
  const crew = crewOf(team);
  model.script('A', async (turn) => {
    const command = /run: (.*)/.exec(turn.text)?.[1];
    if (command) await turn.shell(command);
  });
  const made = (file: string) => existsSync(join(repo.root, file));

  await crew.say('A', 'run: mkdir denied');
  const request = await crew.nextNeed('permission');
  expect(request).toMatchObject({ agent: 'A', detail: 'mkdir denied', actions: ['allow', 'deny', 'always'] });
  const waiting = await crew.say('A', '1\r\ny\r\n');
  expect(await crew.agent('A')).toMatchObject({ state: 'needs_you', mail: { waiting: 1, wait: 'needs_you' } });
  await team.json('resolve', request.key, 'deny');
  await expect.poll(async () => (await crew.receipt(waiting)).state).toBe('processed');
  expect(made('denied')).toBe(false);

  await crew.say('A', 'run: mkdir -p always');
  await team.json('resolve', (await crew.nextNeed('permission')).key, 'always');
  await expect.poll(() => made('always')).toBe(true);
  await crew.say('A', 'run: mkdir -p always', 'processed');
  expect(repo.read('.team/team.yaml')).toContain('shell:mkdir -p always');

  await crew.say('A', 'run: mkdir in-the-tile');
  await crew.nextNeed('permission');
  await crew.shows('A', 'Do you want to proceed');
  await expect.poll(() => crew.press('A', '\r').then(() => made('in-the-tile'))).toBe(true);
  await expect.poll(() => team.api('attention.list')).toEqual([]);
});

test('states follow Esc, errors, Stop all, a crash and a new model', async ({ launch, model }) => {
  const app = await launch({ team: EDITS, page: false, prepare: (repo) => installClis(repo, model) });
  const { team } = app;
  const crew = crewOf(team);
  model.script('A', (turn) => {
    if (turn.text.includes('cut short')) return 'Going on.';
    const order = [...turn.text.matchAll(/do: (\w+)/g)].at(-1)?.[1];
    return order === 'hang' ? turn.hang() : order === 'fine' ? 'Fine.' : turn.fail(Number(order));
  });

  const escaped = await crew.say('A', 'do: hang', 'delivered');
  await crew.reaches('A', 'working');
  await crew.press('A', '\x1b');
  await crew.reaches('A', 'idle');
  expect((await crew.receipt(escaped)).state).toBe('delivered');

  await crew.say('A', 'do: 500');
  const failed = await crew.nextNeed('turn_failed');
  expect(await crew.agent('A')).toMatchObject({ state: 'idle' });
  await team.json('resolve', failed.key, 'retry');
  await expect.poll(async () => (await crew.receipt(escaped)).state).toBe('processed');

  const stopped = await crew.say('A', 'do: hang', 'delivered');
  await team.json('stop');
  await crew.reaches('A', 'idle');
  const held = await crew.say('A', 'do: fine');
  expect(await crew.receipt(held)).toMatchObject({ state: 'stored', why: 'Stop all is in force' });
  await app.restart();
  expect(await crew.agent('A')).toMatchObject({ pid: null, mail: { wait: 'halted' } });
  await team.json('resume');
  await expect.poll(async () => (await crew.receipt(held)).state).toBe('processed');
  expect((await crew.receipt(stopped)).state).toBe('processed');
  expect(model.requestsOf('A').at(-1)!.text.split(held)[1]).not.toContain('Do not start or go on');

  const { pid } = await crew.agent('A');
  process.kill(pid!, 'SIGKILL');
  await expect.poll(async () => (await crew.agent('A')).pid).not.toBe(pid);
  await crew.say('A', 'do: fine', 'processed');
  expect(model.timesSeen('A', held)).toBe(1);

  await team.json('agent', 'set', 'A', '--model', 'haiku');
  await crew.say('A', 'do: fine', 'processed');
  expect(model.requestsOf('A').at(-1)!.model).toContain('haiku');
  expect(model.timesSeen('A', held)).toBe(1);

  const limited = await crew.say('A', 'do: 429');
  await crew.reaches('A', 'rate_limited');
  await team.json('usage', 'continue', 'A');
  await expect.poll(async () => (await crew.receipt(limited)).state).toBe('processed');
  expect(existsSync(join(app.repo.home, '.claude', 'settings.json'))).toBe(false);

  await test.step('with no hub to ask, the hook denies the tool', async () => {
    await app.stop();
    const { hooks } = JSON.parse(app.repo.read('.git/bullpen/agents/A/settings.json'));
    const { root: cwd, env } = app.repo;
    const { status, stderr } = spawnSync('sh', ['-c', hooks.PreToolUse[0].hooks[0].command], { cwd, env, input: '{}' });
    expect([status, String(stderr)]).toEqual([2, expect.stringContaining('Denied')]);
  });
});

test('tiles say what keeps an agent from working, and Stop all is one click', async ({ launch }) => {
  const { page, team } = await launch({
    team: `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: claude }
  B: { role: backend, engine: command, command: [cat] }
  C: { role: database, engine: command, command: [sh, -c, 'echo goodbye'] }
`,
  });
  const tile = (name: string) => page.locator(`[data-tile="${name}"]`);
  await expect(tile('MAIN')).toContainText('Connect MAIN');
  await expect(tile('A')).toContainText('npm install -g @anthropic-ai/claude-code');
  await expect(tile('C')).toContainText('Not running: exit code 0');

  await team.json('lock', '--from', 'B', '--task', 'T1', '--files', 'src/*');
  await team.json('say', '--to', 'A,B', '--text', 'Good morning');
  await expect(page.getByLabel('1 message waits: it is not running')).toBeVisible();
  await tile('B').getByRole('button', { name: 'Type it in' }).click();
  await crewOf(team).shows('B', 'Good morning');

  await tile('A').getByLabel('Another engine').selectOption('manual');
  await expect(tile('A')).toContainText('Connect A');
  await page.getByRole('button', { name: 'Stop all' }).click();
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible();
  expect(await team.api('team.halted')).toEqual({ halted: true });
});
