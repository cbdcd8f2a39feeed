import { join } from 'node:path';
import { type ContextMenuParams, Menu, type MenuItemConstructorOptions, shell } from 'electron';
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

type Role = NonNullable<Item['role']> & keyof Words;

function role(name: Role, accelerator?: string): Item {
  return { role: name, label: words()[name], accelerator };
}

/** Its key is Ctrl with a letter, so outside macOS it is shown and not registered. Fields obey it by themselves. */
function editRole(name: Role): Item {
  return { ...role(name), registerAccelerator: false };
}

/** Many systems have no program for a log, and then its folder is the next best thing. */
async function openFile(path: string): Promise<void> {
  const failure = await shell.openPath(path);
  if (failure) shell.showItemInFolder(path);
}

/** The menu of a right click in a field or on selected text, which Electron does not bring. */
export function showEditMenu({ isEditable, selectionText, editFlags }: ContextMenuParams): void {
  if (!isEditable && !selectionText) return;
  Menu.buildFromTemplate([
    { ...editRole('cut'), enabled: editFlags.canCut, visible: isEditable },
    { ...editRole('copy'), enabled: editFlags.canCopy },
    { ...editRole('paste'), enabled: editFlags.canPaste, visible: isEditable },
    { ...editRole('selectAll'), visible: isEditable },
  ]).popup();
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
    role('close', `${MOD}+W`),
    { label: text.closeProject, enabled: hub !== undefined, click: closeProject },
    ...(isMac ? [] : [separator, role('quit', `${MOD}+Q`)]),
  ];
  const edit = [
    ...(['undo', 'redo'] as const).map(editRole),
    separator,
    ...(['cut', 'copy', 'paste', 'selectAll'] as const).map(editRole),
  ];
  const view = [
    role('reload', `${MOD}+R`),
    role('toggleDevTools'),
    separator,
    // A terminal that has the keyboard takes these keys for its own text.
    role('resetZoom'),
    role('zoomIn', 'CmdOrCtrl+='),
    role('zoomOut'),
    role('togglefullscreen'),
  ];
  const help: Item[] = [
    { label: text.manual, click: () => openFile(join(appRoot, 'docs')) },
    {
      label: text.projectLog,
      enabled: project !== undefined,
      click: () => project && openFile(join(project.dataDir, 'hub.log')),
    },
    { label: text.appLog, click: () => openFile(log.path) },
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
