import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import type { Env } from '../../../core/environment';
import { launchable } from '../../../core/launchable';
import type { Host, Launch } from '../engine';
import { parseLine, watchFile } from '../follow-lines';

const START_TIMEOUT_MS = 20_000;

export const HELLO = { clientInfo: { name: 'bullpen', version: '1' }, capabilities: { experimentalApi: true } };

/** A notification, or with an `id` a request. Only the fields that Bullpen reads are named. */
export interface ServerMessage {
  id?: number | string;
  method: string;
  params: {
    thread?: { id: string; path: string | null; parentThreadId: string | null };
    threadId?: string;
    itemId?: string;
    command?: string;
    requestId?: number | string;
  };
}

/** Codex's own server, which holds the conversation. The terminal is one of its clients and the hub another. */
export interface AppServer {
  /** For `codex --remote`. */
  address: string;
  /** Resolves with whether the server took the request. */
  call(method: string, params: object): Promise<boolean>;
  answer(id: number | string, result: object): void;
  onMessage(listener: (message: ServerMessage) => void): void;
}

function speak(socket: WebSocket, address: string): AppServer {
  const waiting = new Map<unknown, (taken: boolean) => void>();
  const listeners: ((message: ServerMessage) => void)[] = [];
  let lastId = 0;
  socket.on('message', (data) => {
    const message = parseLine<ServerMessage & { error?: unknown }>(String(data));
    if (message?.method) for (const listener of listeners) listener(message);
    else if (message) {
      waiting.get(message.id)?.(!message.error);
      waiting.delete(message.id);
    }
  });
  socket.on('close', () => {
    for (const resolve of waiting.values()) resolve(false);
  });
  return {
    address,
    call: (method, params) =>
      new Promise((resolve) => {
        waiting.set(++lastId, resolve);
        socket.send(JSON.stringify({ id: lastId, method, params }), (error) => error && resolve(false));
      }),
    answer: (id, result) => socket.send(JSON.stringify({ id, result })),
    onMessage: (listener) => void listeners.push(listener),
  };
}

/** Starts the server of one launch. Gives undefined where this Codex has none that works. */
export async function startAppServer(
  launch: Launch,
  host: Host,
  { flags, env }: { flags: string[]; env: Env },
): Promise<AppServer | undefined> {
  const path = join(launch.dir, 'codex.sock');
  rmSync(path, { force: true });
  const tree = host.newTree();
  const child = spawn(...launchable(launch.program, ['app-server', '--listen', `unix://${path}`, ...flags]), {
    cwd: launch.cwd,
    env: { ...launch.env, ...env, ...tree.env },
    stdio: 'ignore',
    detached: true,
  });
  if (child.pid) tree.track(child.pid);
  const over = new AbortController();
  child.on('error', () => over.abort()).on('exit', () => over.abort());
  const signal = AbortSignal.any([over.signal, host.ended, AbortSignal.timeout(START_TIMEOUT_MS)]);
  try {
    await new Promise((resolve, reject) => {
      signal.addEventListener('abort', reject);
      watchFile(path, () => existsSync(path) && resolve(path), signal);
    });
    // Codex binds a short path and links ours to it, since a socket's path may hold only about 100 bytes.
    const bound = realpathSync(path);
    const socket = new WebSocket('ws://localhost', {
      createConnection: () => connect(bound),
      perMessageDeflate: false,
    });
    socket.on('error', () => socket.terminate());
    host.ended.addEventListener('abort', () => socket.terminate());
    await once(socket, 'open', { signal });
    const server = speak(socket, `unix://${bound}`);
    if (!(await server.call('initialize', HELLO))) throw new Error('The app server refused the handshake.');
    socket.send(JSON.stringify({ method: 'initialized' }));
    return server;
  } catch {
    child.kill();
    return undefined;
  } finally {
    over.abort();
  }
}
