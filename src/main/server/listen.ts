import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, Refusal } from '../../shared/refusal';
import { createApp, type Site } from './app';
import { acceptSockets } from './socket';

export interface Listening {
  url: string;
  port: number;
  /** A link that signs one browser in. Its code is in the fragment, which no log or Referer carries. */
  link(): string;
  close(): void;
}

async function bind(server: Server, ports: readonly number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (!['EADDRINUSE', 'EACCES'].includes(codeOf(error))) throw error;
    }
  }
  throw new Refusal(
    'conflict',
    `Port ${ports.join(', ')} is taken or not allowed. Choose another with --port, or a free one with --port 0.`,
  );
}

/** Serves a site on loopback, on the first of the ports that is free. */
export async function listen(site: Site, ports: readonly number[]): Promise<Listening> {
  const { listener, newCode } = createApp(site);
  const server = createServer({ keepAliveTimeout: 120_000 }, listener);
  const closeSockets = acceptSockets(server, site);
  const port = await bind(server, ports);
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    port,
    link: () => `${url}/#code=${newCode()}`,
    close() {
      server.close();
      server.closeAllConnections();
      closeSockets();
    },
  };
}
