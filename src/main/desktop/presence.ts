import { basename, join } from 'node:path';
import { app, Menu, type NativeImage, Notification, nativeImage, Tray } from 'electron';
import { appRoot } from '../core/app-root';
import type { Hub } from '../hub';
import type { Hubs } from '../lobby/hubs';
import { ICON } from './window';
import type { Windows } from './windows';
import { words } from './words';

const WAITING_ICON = join(appRoot, 'resources', 'icon-waiting.png');

/** How running teams show outside their windows: a badge, a tray icon, and notices while no window is open. */
export class Presence {
  private tray: Tray | undefined;
  private trayIcon = ICON;

  constructor(
    private readonly hubs: Hubs,
    private readonly windows: Windows,
  ) {}

  watch(hub: Hub): void {
    // Each is held until its entry goes, since one that has been collected no longer hears a click.
    const notices = new Map<string, Notification>();
    const withdraw = (key: string): void => {
      notices.get(key)?.close();
      notices.delete(key);
    };
    hub.store.after('attention.cleared', ({ data }) => {
      this.update();
      withdraw(data.key);
    });
    hub.store.after('attention.raised', ({ data }) => {
      this.update();
      const window = this.windows.of(hub.project);
      // An open page gives notice itself, as the person's preferences say.
      if (window) return window.isFocused() || window.flashFrame(true);
      withdraw(data.key);
      const notice = new Notification({ title: basename(hub.project.root), body: data.title });
      notices.set(data.key, notice);
      notice.on('click', () => this.windows.showProject(hub.project)).show();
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
    // Windows and most Linux desktops draw no count, so the icon itself has a dot.
    const icon = total > 0 ? WAITING_ICON : ICON;
    const image = (): NativeImage => nativeImage.createFromPath(icon).resize({ width: 32 });
    this.tray ??= new Tray(image()).on('click', () => app.emit('activate'));
    if (icon !== this.trayIcon) this.tray.setImage(image());
    this.trayIcon = icon;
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
