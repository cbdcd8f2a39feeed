import { type IncomingMessage, request } from 'node:http';
import type { HubAddress } from '../main/core/project';

export function post(hub: HubAddress, path: string, body: string, signal?: AbortSignal): Promise<IncomingMessage> {
  const headers = {
    // Whatever a header cannot carry is no token either.
    authorization: `Bearer ${hub.token.replace(/[^!-~]/g, '?')}`,
    'content-type': 'application/json',
  };
  return new Promise((resolve, reject) => {
    request(hub.url + path, { method: 'POST', headers, agent: false, signal }, resolve)
      .on('error', reject)
      .end(body);
  });
}
