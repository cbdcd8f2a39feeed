import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';

async function setUp() {
  const world = await testHub();
  const sh = (script: string, id = 'A') =>
    world.hub.terminals.open({ id, file: 'bash', args: ['-c', script], cwd: world.repo.root, env: world.repo.env });
  const history = async (terminal = 'A') => (await world.call('terminal.read', { terminal, scrollback: true })).text;
  return { world, sh, history };
}

const exitOf = (terminal) => new Promise((resolve) => terminal.onExit(resolve));

test('shows what a program prints, with its title and its exit code', async () => {
  const { sh } = await setUp();
  const terminal = sh(`printf '\\e]0;busy\\a> '; read -r line; echo "got $line"; exit 3`);
  const titles: string[] = [];
  terminal.onTitle((title) => titles.push(title));
  await expect.poll(terminal.screen).toBe('> ');
  terminal.write('你好，世界。\r');
  expect(await exitOf(terminal)).toEqual({ code: 3 });
  expect(await terminal.screen()).toBe('> 你好，世界。\ngot 你好，世界。');
  expect(titles).toEqual(['busy']);
});

test('answers questions about the cursor and the colours with no view open', async () => {
  const { sh } = await setUp();
  const terminal = sh(
    `stty -echo; printf 'ab\\e[6n'; read -rd R at; printf '\\e]11;?\\a'; read -rd '\\' bg; echo " \${at:2} \${bg:5:18}"`,
  );
  await expect.poll(terminal.screen).toBe('ab 1;3 rgb:1111/1111/1111');
});

test('pastes in brackets when asked to, and lets no text close the bracket', async () => {
  const { sh } = await setUp();
  const terminal = sh(`stty raw -echo; printf '\\e[?2004hready '; cat -v`);
  await expect.poll(terminal.screen).toBe('ready ');
  terminal.paste('one\ntwo\x1b[201~\x03');
  await expect.poll(terminal.screen).toBe('ready ^[[200~one^Mtwo[201~^[[201~');
});

test('loses nothing of a flood that ends with the exit', async () => {
  const { sh, history } = await setUp();
  await exitOf(sh('seq 200000'));
  const lines = (await history()).split('\n').slice(-5000);
  expect(lines).toEqual(Array.from({ length: 5000 }, (_, i) => String(195_001 + i)));
});

test('keeps the scrollback, but not the screen, for the next program and the next hub', async () => {
  const { world, sh, history } = await setUp();
  await exitOf(sh(`echo first ${world.hub.identity.personToken}`));
  const second = sh('echo second; sleep 600');
  await expect.poll(second.screen).toBe('second');
  await world.restart();
  await expect.poll(sh('echo third').screen).toBe('third');
  expect(await history()).toBe('first bp_[hidden]\nsecond\nthird');
});

test('goes on when the mirror host dies', async () => {
  const { sh } = await setUp();
  const terminal = sh(`trap 'echo redrawn' WINCH; echo ready; while :; do read -rt 0.1 line && echo "got $line"; done`);
  await expect.poll(terminal.screen).toBe('ready');
  process.kill(Number(execFileSync('pgrep', ['-P', String(process.pid), '-f', 'mirror-host'])), 'SIGKILL');
  await expect.poll(terminal.screen).toContain('redrawn');
  terminal.write('more\r');
  await expect.poll(terminal.screen).toContain('got more');
});

test('a shell belongs to the person, outlives the hub as a tile, and goes when it exits', async () => {
  const { world, history } = await setUp();
  const { terminal } = await world.call('terminal.open_shell', {});
  const type = (data: string) => world.hub.terminals.connect(() => {}).receive({ type: 'input', id: terminal, data });
  type('echo "token:$TEAM_TOKEN:$((6*7))"\r');
  await expect.poll(() => history(terminal)).toContain('token::42');
  await world.restart();
  expect(await history(terminal)).toContain('token::42');
  type('exit\r');
  await expect
    .poll(async () => (await world.call('terminal.list', {})).map(({ id }) => id))
    .toEqual(['MAIN', 'A', 'B']);
  await expect(world.as('A')('terminal.open_shell', {})).rejects.toMatchObject({ code: 'forbidden' });
});
