import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type Browser, type BrowserContextOptions, chromium, type Page } from '@playwright/test';
import browsers from '../../scripts/browser.cjs';
import { findElectron, hasDisplay } from '../../src/cli/electron';
import { appRoot, type Repo } from '../../test/repo';

export type Look = Pick<BrowserContextOptions, 'viewport' | 'colorScheme' | 'locale'>;

/** The Electron that the tests drive. It is undefined where there is none, or no display for it. */
export const electronPath: string | undefined = hasDisplay() ? findElectron(appRoot) : undefined;

const VIEWPORT = { width: 1440, height: 900 };
const ACTION_TIMEOUT_MS = 60_000;

export function launchBrowser(): Promise<Browser> {
  const executablePath = browsers.findBrowser();
  if (!executablePath) throw new Error('No Chromium was found. Install one, or run `npx playwright install chromium`.');
  return chromium.launch({ executablePath });
}

export async function newBrowserPage(browser: Browser, look: Look = {}): Promise<Page> {
  const context = await browser.newContext({ viewport: VIEWPORT, locale: 'en-US', ...look });
  const page = await context.newPage();
  page.setDefaultTimeout(ACTION_TIMEOUT_MS);
  return page;
}

/** What Electron needs of the machine's environment to reach its display. */
export const displayEnv = Object.fromEntries(
  ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR', 'ELECTRON_EXEC_PATH'].flatMap((name) => {
    const value = process.env[name];
    return value ? [[name, value]] : [];
  }),
);

/** Starts the desktop app with the repository's HOME, so that it has settings of its own. */
export async function launchDesktop(repo: Repo, args: string[], look: Look = {}) {
  const { viewport, colorScheme, locale = 'en-US' } = look;
  const electron = await _electron.launch({
    executablePath: electronPath,
    args: [appRoot, `--lang=${locale}`, ...args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    env: { ...repo.env, ...displayEnv, LANGUAGE: locale.replace('-', '_') },
    cwd: repo.scratch,
    colorScheme,
    timeout: 120_000,
  });
  electron.context().setDefaultTimeout(ACTION_TIMEOUT_MS);
  const page = await electron.firstWindow({ timeout: 120_000 });
  await page.setViewportSize(viewport ?? VIEWPORT);
  return { electron, page };
}

type Desktop = Awaited<ReturnType<typeof launchDesktop>>['electron'];

/** Does something that saves a file, and gives the file's name and text. In Electron no dialog is shown. */
export async function saveDownload(page: Page, electron: Desktop | undefined, repo: Repo, act: () => Promise<unknown>) {
  const path = join(repo.scratch, randomUUID());
  if (!electron) {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    await download.saveAs(path);
    return { name: download.suggestedFilename(), text: readFileSync(path, 'utf8') };
  }
  const saving = await electron.evaluateHandle(({ session }, path) => {
    const name = new Promise<string>((resolve) => {
      session.defaultSession.once('will-download', (_event, item) => {
        const suggested = item.getFilename();
        item.setSavePath(path);
        item.once('done', () => resolve(suggested));
      });
    });
    return { name };
  }, path);
  await act();
  return { name: await saving.evaluate(({ name }) => name), text: readFileSync(path, 'utf8') };
}
