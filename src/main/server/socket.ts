import type { Server } from 'node:http';
import { WebSocketServer } from 'ws';
import { MAX_REQUEST_BYTES } from '../../shared/limits';
import { Refusal, toWire } from '../../shared/refusal';
import type { Site } from './app';
import { checkSource } from './guards';

const PROTOCOL = 'bullpen';
/** A view this far behind has stopped reading. It is dropped, and takes a new snapshot when it comes back. */
const MAX_UNSENT_BYTES = 64 * 1024 * 1024;

/** Serves views at `/ws`. A page cannot set headers there, so the token comes as the second subprotocol. */
export function acceptSockets(server: Server, site: Site): () => void {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_REQUEST_BYTES,
    handleProtocols: () => PROTOCOL,
  });

  server.on('upgrade', (request, socket, head) => {
    try {
      checkSource(request.headers);
      const caller = site.identify(request.headers['sec-websocket-protocol']?.split(',')[1]?.trim());
      if (request.url !== '/ws' || caller.kind !== 'person')
        throw new Refusal('forbidden', 'Only the person may open /ws.');
    } catch (error) {
      socket.on('error', () => socket.destroy());
      socket.end(`HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n${JSON.stringify({ error: toWire(error) })}`);
      return;
    }
    sockets.handleUpgrade(request, socket, head, (ws) => {
      const view = site.openView((frame) =>
        ws.bufferedAmount > MAX_UNSENT_BYTES ? ws.terminate() : ws.send(JSON.stringify(frame)),
      );
      ws.on('error', () => ws.terminate()).on('close', view.close);
      ws.on('message', (data) => {
        try {
          view.receive(JSON.parse(data.toString()));
        } catch {
          ws.close(1003, 'not a frame');
        }
      });
    });
  });

  return () => {
    for (const ws of sockets.clients) ws.terminate();
  };
}
