import { join } from 'node:path';
import { BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';
import { z } from 'zod';
import { appRoot } from '../core/app-root';
import type { Log } from '../core/log';
import { remembered } from '../lobby/user-files';
import type { OpenView } from '../server/view';
import { bridge } from './bridge';
import { PAGE_URL } from './page';

export const ICON: string = join(appRoot, 'resources', 'icon.png');

const MAX_PLACES = 50;
/** A page that crashes again this soon is left as it is, for the person to reload. */
const CRASH_LOOP_MS = 5000;

const place = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() });
const places = remembered('windows.json', z.record(z.string(), place), {});

interface WindowSpec {
  /** Its size and place are remembered under this. */
  key: string;
  title: string;
  size: { width: number; height: number };
  /** The app's own page, bridged to a view, or the address of another process's page, which gets no preload. */
  content: OpenView | string;
}

function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  return screen
    .getAllDisplays()
    .some(({ workArea: a }) => x < a.x + a.width && x + width > a.x && y < a.y + a.height && y + height > a.y);
}

function keepPlace(window: BrowserWindow, key: string): void {
  const others = Object.entries(places.read()).filter(([other]) => other !== key);
  const own = { ...window.getNormalBounds(), maximized: window.isMaximized() };
  places.write(Object.fromEntries([...others, [key, own] as const].slice(-MAX_PLACES)));
}

export function openWindow({ key, title, size, content }: WindowSpec, log: Log): BrowserWindow {
  const last = places.read()[key];
  const window = new BrowserWindow({
    ...(last && isOnScreen(last) ? last : size),
    minWidth: 800,
    minHeight: 560,
    title,
    icon: ICON,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0c0d10' : '#f4f5f7',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The checker would fetch its dictionaries from the network.
      spellcheck: false,
      preload: typeof content === 'string' ? undefined : join(appRoot, 'out', 'preload', 'index.cjs'),
    },
  });
  if (last?.maximized) window.maximize();
  window.on('close', () => keepPlace(window, key));

  const { webContents } = window;
  if (typeof content !== 'string') bridge(webContents, content, () => bringForward(window), log);
  // A page with no preload cannot send `raise`, so it asks to be moved instead. No page may really move its window.
  webContents.on('content-bounds-updated', (event) => {
    event.preventDefault();
    bringForward(window);
  });
  let crashedAt = 0;
  webContents.on('render-process-gone', (_event, { reason }) => {
    log.info(`the page of "${title}" is gone: ${reason}`);
    if (Date.now() - crashedAt > CRASH_LOOP_MS) setImmediate(() => window.isDestroyed() || webContents.reload());
    crashedAt = Date.now();
  });
  // The error of a failed load would repeat the sign-in link.
  window.loadURL(typeof content === 'string' ? content : PAGE_URL).catch(() => log.info(`"${title}" did not load`));
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}
