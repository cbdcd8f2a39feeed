import { join } from 'node:path';
import { Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { appRoot } from '../core/app-root';
import type { Log } from '../core/log';
import type { Hubs } from '../lobby/hubs';
import { recentProjects } from '../lobby/recent';
import { confirmStop } from './confirm-stop';
import type { Windows } from './windows';
import { type Words, words } from './words';

type Item = MenuItemConstructorOptions;

const isMac = process.platform === 'darwin';
/** Ctrl with a letter belongs to the programs in the terminals. */
const MOD = isMac ? 'Cmd' : 'Ctrl+Shift';
const separator: Item = { type: 'separator' };

/** Outside macOS a role's own keys are not registered, since most are Ctrl with a letter. Fields still obey them. */
function role(name: NonNullable<Item['role']> & keyof Words, key?: string): Item {
  const keys = key ? { accelerator: `${MOD}+${key}` } : { registerAccelerator: name === 'togglefullscreen' };
  return { role: name, label: words()[name], ...keys };
}

/** Sets the menu for the window that has the focus now. */
export function updateMenu(windows: Windows, hubs: Hubs, log: Log): void {
  const text = words();
  const project = windows.focused;
  const hub = hubs.all.find((one) => one.project.dataDir === project?.dataDir);
  const recent = recentProjects().map(({ root }): Item => ({ label: root, click: () => windows.showFolder(root) }));
  const openPicked = async (): Promise<void> => {
    const folder = await windows.pickFolder();
    if (folder) await windows.showFolder(folder);
  };
  const closeProject = async (): Promise<void> => {
    if (hub && (await confirmStop([hub]))) await hub.life.stop();
  };

  const file: Item[] = [
    { label: text.welcome, accelerator: `${MOD}+N`, click: () => windows.showWelcome() },
    { label: text.open, accelerator: `${MOD}+O`, click: openPicked },
    { label: text.recent, enabled: recent.length > 0, submenu: recent },
    separator,
    role('close', 'W'),
    { label: text.closeProject, enabled: hub !== undefined, click: closeProject },
    ...(isMac ? [] : [separator, role('quit', 'Q')]),
  ];
  const edit = [role('undo'), role('redo'), separator, role('cut'), role('copy'), role('paste'), role('selectAll')];
  const view = [
    role('reload', 'R'),
    role('toggleDevTools'),
    separator,
    role('resetZoom'),
    role('zoomIn'),
    role('zoomOut'),
    role('togglefullscreen'),
  ];
  const help: Item[] = [
    { label: text.manual, click: () => shell.openPath(join(appRoot, 'docs')) },
    {
      label: text.projectLog,
      enabled: project !== undefined,
      click: () => project && shell.openPath(join(project.dataDir, 'hub.log')),
    },
    { label: text.appLog, click: () => shell.openPath(log.path) },
    ...(isMac ? [] : [separator, role('about')]),
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      { label: text.file, submenu: file },
      { label: text.edit, submenu: edit },
      { label: text.view, submenu: view },
      ...(isMac ? [{ role: 'windowMenu' } as const] : []),
      { label: text.help, role: 'help', submenu: help },
    ]),
  );
}
