import { join, normalize, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, net, protocol, session, shell } from 'electron';
import { appRoot } from '../core/app-root';
import { CONTENT_SECURITY_POLICY } from '../server/guards';
import { words } from './words';

export const PAGE_URL = 'app://bundle/';

const PERMISSIONS = new Set(['notifications', 'clipboard-read', 'clipboard-sanitized-write', 'fullscreen']);

/** Node gives a custom scheme no origin, so the scheme and host are compared. */
export function sameSite(a: string, b: string): boolean {
  const site = (url: string): string | undefined => /^[a-z]+:\/\/[^/]+(?=\/)/.exec(url)?.[0];
  return site(a) !== undefined && site(a) === site(b);
}

async function servePage({ url }: Request): Promise<Response> {
  const folder = join(appRoot, 'out', 'renderer');
  const { pathname } = new URL(url);
  const file = normalize(join(folder, pathname === '/' ? 'index.html' : decodeURIComponent(pathname)));
  if (!sameSite(url, PAGE_URL) || !file.startsWith(folder + sep)) return new Response(null, { status: 404 });
  const { body, headers } = await net.fetch(pathToFileURL(file).href);
  return new Response(body, {
    headers: {
      'Content-Type': headers.get('Content-Type') ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}

/** Links come from agents and terminal output, so only web addresses leave the app. */
function openOutside(url: string): void {
  if (/^https?:\/\//i.test(url)) void shell.openExternal(url);
}

/** Serves the built page on the app's own scheme, and keeps every window on its page. Call it before `ready`. */
export function hostPage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(({ url }) => {
      openOutside(url);
      return { action: 'deny' };
    });
    contents.on('will-navigate', (event, url) => {
      if (!sameSite(url, contents.getURL())) event.preventDefault();
    });
  });
  app.once('ready', () => {
    protocol.handle('app', servePage);
    // The dialog's title would otherwise be the `blob:` address of what is saved.
    session.defaultSession.on('will-download', (_event, item) => item.setSaveDialogOptions({ title: words().save }));
    session.defaultSession.setPermissionRequestHandler((_contents, name, answer) => answer(PERMISSIONS.has(name)));
    session.defaultSession.setPermissionCheckHandler((_contents, name) => PERMISSIONS.has(name));
  });
}
