import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import { BrowserWindow, dialog } from 'electron';
import type { Log } from '../core/log';
import type { Project } from '../core/project';
import { createLobby, projectAt } from '../lobby';
import type { Hubs, StartOptions } from '../lobby/hubs';
import { recentProjects } from '../lobby/recent';
import { viewsOf } from '../server/view';
import type { Machine } from '../setup/propose';
import { bringForward, openWindow } from './window';

interface Shown {
  project: Project;
  window: BrowserWindow;
  /** The address of its hub, where another process runs that. */
  origin: string | undefined;
}

/** The app's windows: one for each project that is shown, and at most one Welcome. */
export class Windows {
  private readonly shown = new Map<string, Shown>();
  private welcome: BrowserWindow | undefined;

  constructor(
    private readonly hubs: Hubs,
    private readonly machine: () => Promise<Machine>,
    private readonly log: Log,
  ) {}

  /** The project whose window has the focus. */
  get focused(): Project | undefined {
    const focused = BrowserWindow.getFocusedWindow();
    return [...this.shown.values()].find(({ window }) => window === focused)?.project;
  }

  of(project: Project): BrowserWindow | undefined {
    return this.shown.get(project.dataDir)?.window;
  }

  /** Shows a project, starting its hub unless one runs. */
  async showProject(project: Project, options: StartOptions = {}): Promise<void> {
    const reached = await this.hubs.reach(project, options);
    const origin = 'link' in reached ? new URL(reached.link).origin : undefined;
    const earlier = this.shown.get(project.dataDir);
    if (earlier && earlier.origin === origin) return bringForward(earlier.window);
    const content = 'hub' in reached ? reached.hub.server.openView : reached.link;
    const size = { width: 1440, height: 900 };
    const window = openWindow({ key: project.root, title: basename(project.root), size, content }, this.log);
    this.shown.set(project.dataDir, { project, window, origin });
    window.on('closed', () => this.of(project) === window && this.shown.delete(project.dataDir));
    // It shows a headless hub that has gone since.
    earlier?.window.close();
    this.welcome?.close();
  }

  /** Shows a folder's project. If it cannot start as it is, Welcome says why and offers the next step. */
  async showFolder(folder: string): Promise<void> {
    try {
      await this.showProject(projectAt(folder));
    } catch (error) {
      this.log.error(`opening ${folder}`, error);
      this.showWelcome(folder);
    }
  }

  showWelcome(pending?: string): void {
    const earlier = this.welcome;
    if (earlier && !pending) {
      bringForward(earlier);
      return;
    }
    const dispatcher = createLobby({
      machine: this.machine,
      pending,
      pick: () => this.pickFolder(),
      open: (project, options) => this.showProject(project, options).then(() => ({ link: null })),
    });
    const spec = { key: 'welcome', title: 'Bullpen', size: { width: 1040, height: 760 } };
    const window = openWindow({ ...spec, content: viewsOf({ dispatcher }) }, this.log);
    this.welcome = window;
    window.on('closed', () => {
      if (this.welcome === window) this.welcome = undefined;
    });
    earlier?.close();
  }

  async pickFolder(): Promise<string | null> {
    const [last] = recentProjects();
    const { filePaths } = await dialog.showOpenDialog({
      defaultPath: last ? dirname(last.root) : homedir(),
      properties: ['openDirectory', 'createDirectory'],
    });
    return filePaths[0] ?? null;
  }
}
