import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { isRunning } from '../../src/cli/hub-client';
import { MANUAL_TEAM, makeRepo, type Repo } from '../../test/repo';
import { teamIn, until } from '../../test/team';
import { electronPath, type Look, launchBrowser, launchDesktop, newBrowserPage, saveDownload } from './surfaces';

export { expect };

interface Options extends Look {
  /** The text of team.yaml. Null writes none. */
  team?: string | null;
  files?: Record<string, string>;
  /** Added to the hub's environment. */
  env?: Record<string, string>;
  /** Runs before the hub starts. It may add to `repo.env`, as `installClis` does, or run `team init`. */
  prepare?(repo: Repo): unknown;
  /** False starts a headless hub alone. `browser` is Chromium even where there is an Electron. */
  page?: false | 'browser';
  /** False leaves the commands in team.yaml untrusted. */
  trust?: boolean;
}

/** A test's repository, with the built product running on it. */
function appOn(repo: Repo, options: Options, newPage: (look: Look) => Promise<Page>, watch: (page: Page) => void) {
  const { team: _team, files: _files, env: _env, prepare: _prepare, page: surface, trust = true, ...look } = options;
  const team = teamIn(repo);
  const inElectron = surface === undefined && electronPath !== undefined;
  let page: Page | undefined;
  let electron: ElectronApplication | undefined;
  let started = false;

  const app = {
    repo,
    team,
    /** In Electron it is a new one after each start, so read it again. */
    get page(): Page {
      if (!page) throw new Error('This app was launched with no page.');
      return page;
    },
    get electron() {
      return electron;
    },
    async start(...more: string[]) {
      // A restart takes the last port again, so a browser's page finds the hub by itself.
      const flags = [...(trust ? ['--trust'] : []), ...(started ? [] : ['--port=0']), ...more];
      started = true;
      if (inElectron) {
        ({ electron, page } = await launchDesktop(repo, [`--project=${repo.root}`, '--keep-env', ...flags], look));
        watch(page);
        return until(() => team.address()?.pid === electron!.process().pid);
      }
      const { link } = await team.json('up', '--headless', '--detach', ...flags);
      if (surface === false) return;
      page ??= await newPage(look);
      await page.goto('about:blank');
      await page.goto(link);
      // The link works once, so a reload before it is traded would leave the page signed out.
      await page.waitForFunction(() => localStorage.getItem('bullpen.token'));
    },
    /** `kill -9` of the hub, which in Electron is the app's main process. */
    async kill() {
      await team.kill();
      electron = undefined;
    },
    async stop() {
      const hub = team.address();
      if (hub && isRunning(hub.pid)) await team.down();
      await electron?.close();
      electron = undefined;
    },
    /** Stops the hub if it runs, and starts it again with these flags of `team up`. */
    async restart(...flags: string[]) {
      await app.stop();
      await app.start(...flags);
    },
    /** Does something that saves a file, such as a click on Export CSV, and gives its name and text. */
    download: (act: () => Promise<unknown>) => saveDownload(app.page, electron, repo, act),
  };
  return app;
}

export type App = ReturnType<typeof appOn>;

interface Fixtures {
  /** Makes a repository and starts Bullpen on it. All of it goes when the test ends. */
  launch(options?: Options): Promise<App>;
  /** Makes a repository and starts nothing. A hub that the test starts there is stopped when it ends. */
  newRepo(files?: Record<string, string>, name?: string): Repo;
  /** A blank Chromium page. */
  newPage(look?: Look): Promise<Page>;
  /** Fails the test if the page throws, lacks a string, or breaks its content security policy. */
  watch(page: Page): void;
}

export const test = base.extend<Fixtures, { chromium(): Promise<Browser> }>({
  chromium: [
    async ({ playwright: _ }, use) => {
      let browser: Promise<Browser> | undefined;
      await use(() => (browser ??= launchBrowser()));
      await (await browser)?.close();
    },
    { scope: 'worker' },
  ],

  async watch({ playwright: _ }, use) {
    const faults: string[] = [];
    await use((page) => {
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
      page.on(
        'console',
        (line) => /Content Security Policy|Missing string/.test(line.text()) && faults.push(line.text()),
      );
    });
    expect(faults, 'errors in the page').toEqual([]);
  },

  async newPage({ chromium, watch }, use) {
    const pages: Page[] = [];
    await use(async (look) => {
      const page = await newBrowserPage(await chromium(), look);
      watch(page);
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.context().close();
  },

  async newRepo({ playwright: _ }, use, info) {
    const repos: Repo[] = [];
    await use((files = {}, name) => repos[repos.push(makeRepo(files, name)) - 1]!);
    for (const repo of repos) {
      const team = teamIn(repo);
      const log = join(repo.root, '.git', 'bullpen', 'hub.log');
      if (existsSync(join(repo.root, '.git')) && team.address()) await team.down();
      if (existsSync(log) && info.status !== info.expectedStatus) await info.attach('hub.log', { path: log });
      repo.remove();
    }
  },

  async launch({ newRepo, newPage, watch }, use) {
    const apps: App[] = [];
    await use(async (options = {}) => {
      const { team = MANUAL_TEAM, files, env, prepare } = options;
      const repo = newRepo({ ...(team === null ? {} : { '.team/team.yaml': team }), ...files });
      Object.assign(repo.env, env);
      await prepare?.(repo);
      const app = appOn(repo, options, newPage, watch);
      apps.push(app);
      await app.start();
      return app;
    });
    for (const app of apps) await app.stop();
  },
});
