import { app, BrowserWindow } from 'electron';
import { toWire } from '../../shared/refusal';
import { appRoot } from '../core/app-root';
import { createLog, type Log } from '../core/log';
import { writeWhole } from '../core/write-whole';
import { projectAt } from '../lobby';
import { Hubs } from '../lobby/hubs';
import { userFile } from '../lobby/user-files';
import type { Machine } from '../setup/propose';
import { confirmStop } from './confirm-stop';
import { loginEnv } from './login-env';
import { showEditMenu, updateMenu } from './menu';
import { hostPage } from './page';
import { Presence } from './presence';
import { fromArgs, type LaunchRequest, type Outcome } from './request';
import { Windows } from './windows';

/** Quitting stops every hub first, and asks if agents are at work. A signal does not ask. */
function guardQuit(hubs: Hubs): void {
  let asking = false;
  let stopped = false;
  const stopAndQuit = async (): Promise<void> => {
    await hubs.stopAll();
    stopped = true;
    app.quit();
  };
  app.on('before-quit', async (event) => {
    if (stopped) return;
    event.preventDefault();
    if (asking) return;
    asking = true;
    if (await confirmStop(hubs.all)) await stopAndQuit();
    asking = false;
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stopAndQuit);
}

/** Gives the function that serves a start of the app: this one, and each later one. */
function run(first: LaunchRequest, log: Log): (request: LaunchRequest) => Promise<void> {
  const env = first.keepEnv ? Promise.resolve(process.env) : loginEnv(process.env);
  const machine = async (): Promise<Machine> => ({ appRoot, env: await env });
  const hubs = new Hubs(machine, (hub) => {
    // This also makes the file, which the Help menu opens.
    hub.log.info(`Started in the desktop app, as process ${process.pid}`);
    presence.watch(hub);
    void hub.life.ended.then(() => {
      windows.of(hub.project)?.close();
      quitIfUnused();
    });
  });
  const windows = new Windows(hubs, machine, log);
  const presence = new Presence(hubs, windows);

  // A team goes on working when its window closes.
  const quitIfUnused = (): void => {
    if (process.platform !== 'darwin' && hubs.all.length + BrowserWindow.getAllWindows().length === 0) app.quit();
  };
  const comeBack = async (): Promise<void> => {
    if (hubs.all.length === 0) return windows.showWelcome();
    for (const { project } of hubs.all) await windows.showProject(project);
  };
  app.on('window-all-closed', quitIfUnused);
  app.on('activate', () => BrowserWindow.getAllWindows().length === 0 && comeBack());
  app.on('browser-window-focus', () => updateMenu(windows, hubs, log));
  updateMenu(windows, hubs, log);
  guardQuit(hubs);

  return async ({ project, report, keepEnv: _keepEnv, ...options }) => {
    let outcome: Outcome = {};
    try {
      await (project ? windows.showProject(projectAt(project), options) : comeBack());
    } catch (error) {
      log.error(`opening ${project}`, error);
      outcome = { error: toWire(error) };
      // Whoever waits for a report shows the cause in their terminal.
      if (!report) windows.showWelcome(project);
    }
    if (report) writeWhole(report, JSON.stringify(outcome));
    quitIfUnused();
  };
}

export function startDesktop(): void {
  const request = fromArgs(process.argv.slice(1));
  if (!app.requestSingleInstanceLock({ request: JSON.stringify(request) })) {
    app.quit();
    return;
  }
  const log = createLog(userFile('app.log'));
  log.info(`Bullpen ${app.getVersion()} on Electron ${process.versions.electron}`);
  // Every write is whole or undone, so one feature's bug need not end every agent's turn.
  process.on('uncaughtException', (error) => log.error('uncaught', error));
  process.on('unhandledRejection', (error) => log.error('unhandled', error));
  hostPage();
  app.on('web-contents-created', (_event, page) => page.on('context-menu', (_click, place) => showEditMenu(place)));

  const ready = app.whenReady().then(() => run(request, log));
  const serve = (asked: LaunchRequest): void =>
    log.background(
      'opening',
      ready.then((open) => open(asked)),
    );
  app.on('second-instance', (_event, _args, _cwd, data) => serve(JSON.parse((data as { request: string }).request)));
  // macOS says this for a folder that is dropped on the Dock icon.
  app.on('open-file', (_event, project) => serve({ project }));
  serve(request);
}
