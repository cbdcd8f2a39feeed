import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication, Page } from '@playwright/test';
import { isRunning } from '../src/cli/hub-client';
import { MANUAL_TEAM } from '../test/repo';
import { type Team, teamIn } from '../test/team';
import { expect, test } from './support/app';
import { displayEnv, electronPath, launchDesktop } from './support/surfaces';

test.skip(!electronPath, 'There is no Electron binary, or no display for it.');

const windowCount = (electron: ElectronApplication) =>
  electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);

test('the window is sandboxed, isolated, and kept on its own page', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const electron = app.electron!;
  await expect(page.getByRole('navigation')).toBeVisible();
  const preferences = await electron.evaluate(({ BrowserWindow }) =>
    (BrowserWindow.getAllWindows()[0]!.webContents as any).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await page.evaluate('[typeof require, typeof process, Object.keys(bullpen)]')).toEqual([
    'undefined',
    'undefined',
    ['send', 'connect', 'raise'],
  ]);
  const policy = await page.evaluate(async () => (await fetch('/')).headers.get('content-security-policy'));
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  expect(await page.evaluate(async () => (await fetch('/..%2f..%2fpackage.json')).status)).toBe(404);

  const opened = await electron.evaluateHandle(({ shell }) => {
    const urls: string[] = [];
    shell.openExternal = async (url) => void urls.push(url);
    return urls;
  });
  const own = app.team.address()!.url;
  await page.evaluate((urls) => urls.map((url) => window.open(url)), [`file://${app.repo.root}`, `${own}/status`]);
  await expect.poll(() => opened.jsonValue()).toEqual([`${own}/status`]);
  await page.evaluate((url) => location.assign(url), `${own}/status`);
  expect(await page.evaluate(() => location.protocol)).toBe('app:');
  expect(await windowCount(electron)).toBe(1);
});

test('a page that is not the app’s own is not heard, though it has the preload', async ({ launch }) => {
  const app = await launch();
  await expect(app.page.getByRole('navigation')).toBeVisible();
  await app.electron!.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0]!.loadURL('data:text/html,other'),
  );
  await app.page.evaluate(`bullpen.connect(() => {});
    bullpen.send({ kind: 'call', call: 1, name: 'message.send', input: { to: ['A'], text: 'forged' } })`);
  const log = join(app.repo.home, '.bullpen', 'app.log');
  await expect.poll(() => readFileSync(log, 'utf8')).toContain('ignored bullpen:frame');
  expect(await app.team.json('inbox', '--agent', 'A')).toEqual([]);
});

test('a team outlives its window and a crash of its page, and has one window at most', async ({ launch }) => {
  const app = await launch({ env: displayEnv });
  const electron = app.electron!;
  const { pid } = await app.team.json('status');
  await expect(app.page.getByRole('navigation')).toBeVisible();

  const navigationAfterCrash = await electron.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]!;
    const loaded = new Promise<void>((resolve) => webContents.once('did-finish-load', () => resolve()));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await loaded;
    return webContents.executeJavaScript(`new Promise(function look(resolve) {
      document.querySelector('nav') ? resolve(true) : setTimeout(look, 50, resolve) })`);
  });
  expect(navigationAfterCrash).toBe(true);

  const bounds = { width: 1000, height: 650 };
  await electron.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0]!.setBounds(bounds), bounds);
  const boundsNow = () => electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.getBounds());
  await expect.poll(boundsNow).toMatchObject(bounds);
  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
  await expect.poll(() => windowCount(electron)).toBe(0);
  await app.team.json('say', '--to', 'A', '--text', 'with no window');

  for (const _ of [1, 2]) expect(await app.team.json('up')).toMatchObject({ pid, epoch: 1 });
  expect(await windowCount(electron)).toBe(1);
  expect(await boundsNow()).toMatchObject(bounds);
});

test('with its window closed, a team that needs the person says so, and a click opens it', async ({ launch }) => {
  const app = await launch();
  const electron = app.electron!;
  await expect(app.page.getByRole('navigation')).toBeVisible();
  const shown = await electron.evaluateHandle(({ app, BrowserWindow, Notification, Tray }) => {
    const shown = { notices: [] as any[], tip: '', badge: 0 };
    Notification.prototype.show = function () {
      shown.notices.push(this);
    };
    Tray.prototype.setToolTip = (tip) => void Object.assign(shown, { tip });
    app.setBadgeCount = (badge = 0) => Boolean(Object.assign(shown, { badge }));
    BrowserWindow.getAllWindows()[0]!.close();
    return shown;
  });
  await expect.poll(() => windowCount(electron)).toBe(0);
  await app.team.json('say', '--from', 'A', '--to', 'human', '--text', 'Which colour?');
  await expect
    .poll(() => shown.evaluate(({ notices, tip, badge }) => [notices.map(({ title }) => title), tip, badge]))
    .toEqual([['project'], process.platform === 'darwin' ? '' : 'Bullpen · 1 waiting for you', 1]);
  await shown.evaluate(({ notices }) => notices[0].emit('click'));
  await expect.poll(() => windowCount(electron)).toBe(1);
});

async function expectNotificationToRaise(page: Page, electron: ElectronApplication, team: Team) {
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  const calls = await electron.evaluateHandle(({ BrowserWindow }) => {
    const calls: string[] = [];
    BrowserWindow.getAllWindows()[0]!.show = () => void calls.push('show');
    return calls;
  });
  await page.evaluate(`document.hasFocus = () => false;
    window.Notification = class { static permission = 'granted'; set onclick(click) { click() } }`);
  await team.json('say', '--from', 'A', '--to', 'human', '--text', 'Which colour?');
  await expect.poll(() => calls.jsonValue()).toEqual(['show']);
}

test('a click on the page’s own notification brings its window forward', async ({ launch }) => {
  const { page, electron, team } = await launch();
  await expectNotificationToRaise(page, electron!, team);
});

test('a right click in a field offers to paste', async ({ launch }) => {
  const { page, electron } = await launch();
  const offered = await electron!.evaluateHandle(({ Menu }) => {
    const labels: string[] = [];
    Menu.prototype.popup = function () {
      labels.push(...this.items.map(({ label }) => label));
    };
    return labels;
  });
  await page.getByRole('navigation').getByText('Chat').click();
  await page.locator('textarea').click({ button: 'right' });
  await expect.poll(() => offered.jsonValue()).toEqual(['Cut', 'Copy', 'Paste', 'Select All']);
});

test('quitting asks first while an agent works', async ({ launch }) => {
  const app = await launch({
    team: "version: 1\nagents:\n  A: { role: backend, engine: command, command: [sh, busy.sh], ready: '^>' }\n",
    files: { 'busy.sh': "printf '> '; read line; while echo thinking; do sleep 0.2; done\n" },
  });
  await app.team.json('say', '--to', 'A', '--text', 'go');
  await expect.poll(async () => (await app.team.json('status')).agents[0].state).toBe('working');
  const { pid } = await app.team.json('status');
  const quit = (response: number) =>
    app.electron!.evaluate(
      ({ app, dialog }, response) =>
        new Promise((resolve) => {
          dialog.showMessageBox = (async (...args: any[]) => {
            resolve(args.at(-1).message);
            return { response };
          }) as any;
          app.quit();
        }),
      response,
    );
  expect(await quit(0)).toBe('Agents are still working: A');
  expect((await app.team.json('status')).pid).toBe(pid);
  await quit(1);
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(app.team.address()).toBeUndefined();
});

test('a hub that runs headless is shown without the preload, and its notifications raise the window', async ({
  newRepo,
}) => {
  const repo = newRepo({ '.team/team.yaml': MANUAL_TEAM });
  const { url, pid } = await teamIn(repo).up();
  const { electron, page } = await launchDesktop(repo, [`--project=${repo.root}`, '--keep-env']);
  try {
    await expect(page.getByRole('navigation')).toBeVisible();
    expect(await page.evaluate('[location.origin, typeof bullpen]')).toEqual([url, 'undefined']);
    await expectNotificationToRaise(page, electron, teamIn(repo));
  } finally {
    await electron.close();
  }
  expect((await teamIn(repo).json('status')).pid).toBe(pid);
});

test('opened again after its headless hub has gone, a project gets a window of the app’s own', async ({ newRepo }) => {
  const repo = newRepo({ '.team/team.yaml': MANUAL_TEAM });
  const team = teamIn({ ...repo, env: { ...repo.env, ...displayEnv } });
  await team.up();
  const { electron } = await launchDesktop(repo, [`--project=${repo.root}`, '--keep-env']);
  try {
    await team.down();
    const [own] = await Promise.all([electron.waitForEvent('window'), team.json('up')]);
    await expect(own.getByRole('navigation')).toBeVisible();
    expect(await own.evaluate('typeof bullpen')).toBe('object');
    await expect.poll(() => windowCount(electron)).toBe(1);
  } finally {
    await electron.close();
  }
});

test('started from the Dock, Welcome finds a CLI through the login shell and opens a project', async ({ newRepo }) => {
  const repo = newRepo({ '.team/team.yaml': `${MANUAL_TEAM}checks:\n  test: { run: make check }\n` });
  const installed = join(repo.home, 'codex');
  writeFileSync(installed, '', { mode: 0o755 });
  writeFileSync(join(repo.home, '.profile'), `export CODEX_PATH=${installed}\n`);
  repo.env.SHELL = '/bin/sh';
  const { electron, page } = await launchDesktop(repo, []);
  try {
    await expect(page.getByText('Installed', { exact: true }).locator('..')).toContainText('Codex');
    const calls = await electron.evaluateHandle(({ app, dialog, shell }, root) => {
      const calls = { badge: 0, opened: '' };
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [root] });
      app.setBadgeCount = (count = 0) => Boolean(Object.assign(calls, { badge: count }));
      shell.openPath = async (path) => {
        calls.opened = path;
        return '';
      };
      return calls;
    }, repo.root);
    await page.getByRole('button', { name: 'Browse…' }).click();
    const [project] = await Promise.all([
      electron.waitForEvent('window'),
      page.getByRole('button', { name: 'Open without running anything' }).click(),
    ]);
    await expect(project.getByRole('navigation')).toBeVisible();
    await expect.poll(() => windowCount(electron)).toBe(1);

    await expect.poll(async () => (await calls.jsonValue()).badge).toBe(1);
    await teamIn(repo).json('trust');
    await expect.poll(async () => (await calls.jsonValue()).badge).toBe(0);

    await electron.evaluate(({ Menu }) => {
      const help = Menu.getApplicationMenu()!.items.at(-1)!;
      help.submenu!.items.find(({ label }) => label === "Open the App's Log")!.click();
    });
    expect(existsSync((await calls.jsonValue()).opened)).toBe(true);
    expect(existsSync(join(repo.root, '.git', 'bullpen', 'hub.log'))).toBe(true);
  } finally {
    await electron.close();
  }
});
