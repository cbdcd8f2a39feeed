import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Refusal } from '../../shared/refusal';
import { type Caller, PERSON } from '../core/identity';
import { createLog } from '../core/log';
import { listen } from '../server/listen';
import { viewsOf } from '../server/view';
import type { Machine } from '../setup/propose';
import { createLobby } from '.';
import { Hubs } from './hubs';
import { userFile } from './user-files';

/** Beside the hubs' usual port, which it leaves to the first project. */
const USUAL_PORT = 8764;

/** Serves Welcome to a browser, and runs the hubs of the projects that are opened there until the process is ended. */
export async function serveLobby(machine: Machine, port: number | undefined): Promise<{ url: string; link: string }> {
  const hubs = new Hubs(async () => machine);
  const dispatcher = createLobby({
    machine: async () => machine,
    async open(project, options) {
      const reached = await hubs.reach(project, options);
      return { link: 'hub' in reached ? reached.hub.server.link() : reached.link };
    },
  });
  const personToken = `bp_lobby.${randomBytes(24).toString('base64url')}`;
  const identify = (token = ''): Caller => {
    const [given, expected] = [Buffer.from(token), Buffer.from(personToken)];
    if (given.length === expected.length && timingSafeEqual(given, expected)) return PERSON;
    throw new Refusal('forbidden', 'This token is not the one that this start of Bullpen gave out.');
  };
  const site = { appRoot: machine.appRoot, dispatcher, personToken, identify, openView: viewsOf({ dispatcher }) };
  const { url, link } = await listen(site, port === undefined ? [USUAL_PORT, 0] : [port]);

  const log = createLog(userFile('app.log'));
  process.on('uncaughtException', (error) => log.error('uncaught', error));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => void hubs.stopAll().then(() => process.exit()));
  return { url, link: link() };
}
