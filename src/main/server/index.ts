import type { Core } from '../core/core';
import { addressFile, type HubAddress } from '../core/project';
import { writeWhole } from '../core/write-whole';
import { type Roster, serveHubCommands } from './hub-commands';
import { type Hooks, routeHub } from './hub-routes';
import { listen } from './listen';
import { type OpenView, viewsOf } from './view';

const USUAL_PORT = 8765;

interface Features extends Roster {
  agents: Roster['agents'] & Hooks;
  terminals: Parameters<typeof viewsOf>[0]['terminals'];
}

export interface HubServer {
  url: string;
  /** A link that signs one browser in. */
  link(): string;
  /** Serves a view over another carrier, such as the desktop app's IPC. */
  openView: OpenView;
  /** Writes `hub.json`, by which `team` finds the hub. */
  announce(): void;
}

/** Puts a project's hub on loopback. */
export async function serve(core: Core, features: Features, wanted: number | undefined): Promise<HubServer> {
  const { store, identity, commands, life, project, appRoot } = core;
  const openView = viewsOf({ dispatcher: commands, store, terminals: features.terminals });
  const last = store.meta.get<number>('port');
  const { url, port, link, close } = await listen(
    { ...identity, appRoot, dispatcher: commands, openView, route: (app) => routeHub(app, core, features.agents) },
    wanted === undefined ? [last ?? USUAL_PORT, USUAL_PORT, 0] : [wanted],
  );
  life.onStop(close);
  if (port !== last) store.atOpening(() => store.meta.set('port', port));
  serveHubCommands(core, features, link);
  const address: HubAddress = { url, pid: process.pid, token: identity.personToken };
  return {
    url,
    link,
    openView,
    announce: () => writeWhole(addressFile(project), JSON.stringify(address), { mode: 0o600 }),
  };
}
