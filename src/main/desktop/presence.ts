import { basename } from 'node:path';
import { app, Menu, Notification, nativeImage, Tray } from 'electron';
import type { Hub } from '../hub';
import type { Hubs } from '../lobby/hubs';
import { ICON } from './window';
import type { Windows } from './windows';
import { words } from './words';

/** How running teams show outside their windows: a badge, a tray icon, and notices while no window is open. */
export class Presence {
  private tray: Tray | undefined;

  constructor(
    private readonly hubs: Hubs,
    private readonly windows: Windows,
  ) {}

  watch(hub: Hub): void {
    hub.store.after('attention.cleared', () => this.update());
    hub.store.after('attention.raised', ({ data }) => {
      this.update();
      const window = this.windows.of(hub.project);
      // An open page gives notice itself, as the person's preferences say.
      if (window) return window.isFocused() || window.flashFrame(true);
      new Notification({ title: basename(hub.project.root), body: data.title })
        .on('click', () => this.windows.showProject(hub.project))
        .show();
    });
    void hub.life.ended.then(() => this.update());
    this.update();
  }

  private update(): void {
    const text = words();
    const teams = this.hubs.all
      .filter(({ life }) => !life.stopping.aborted)
      .map(({ project, attention }) => ({ project, waiting: attention.list().length }));
    const total = teams.reduce((sum, { waiting }) => sum + waiting, 0);
    app.setBadgeCount(total);
    // The Dock does this job on macOS.
    if (process.platform === 'darwin') return;
    const withCount = (name: string, count: number): string => (count > 0 ? `${name} · ${text.needsYou(count)}` : name);
    this.tray ??= new Tray(nativeImage.createFromPath(ICON).resize({ width: 32 })).on('click', () =>
      app.emit('activate'),
    );
    this.tray.setToolTip(withCount('Bullpen', total));
    this.tray.setContextMenu(
      Menu.buildFromTemplate([
        ...teams.map(({ project, waiting }) => ({
          label: withCount(basename(project.root), waiting),
          click: () => this.windows.showProject(project),
        })),
        { type: 'separator' },
        { label: text.welcome, click: () => this.windows.showWelcome() },
        { label: text.quit, click: () => app.quit() },
      ]),
    );
  }
}
