import { type ChildProcess, fork } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../core/core';
import type { Addressed, FromMirror, ToMirror } from './mirror-protocol';

const RESTART_AFTER_MS = 250;

export interface MirrorClient {
  receive(message: FromMirror): void;
  /** The host died. A new one is there, and knows nothing yet. */
  recover(): void;
}

/** The line to the mirror host, which starts with the first message and is replaced if it dies. */
export class MirrorLink {
  readonly clients = new Map<string, MirrorClient>();
  private readonly folder: string;
  private host: ChildProcess | undefined;
  private ended: Promise<void> = Promise.resolve();
  private stopped = false;

  constructor(private readonly core: Core) {
    this.folder = join(core.project.dataDir, 'terminals');
  }

  get pid(): number | undefined {
    return this.host?.pid;
  }

  fileOf(id: string): string {
    return join(this.folder, `${id.replace(/[^\p{L}\p{N}_.-]/gu, '_')}.json`);
  }

  send(id: string, message: ToMirror): void {
    if (this.stopped) return;
    this.host ??= this.start();
    if (this.host.connected) this.host.send({ ...message, id });
  }

  /** Resolves when the host has saved every screen and gone. */
  stop(): Promise<void> {
    this.stopped = true;
    if (this.host?.connected) this.host.disconnect();
    return this.ended;
  }

  private start(): ChildProcess {
    const { appRoot, log } = this.core;
    const fromSource = import.meta.env.MODE === 'test';
    mkdirSync(this.folder, { recursive: true });
    const host = fork(join(appRoot, fromSource ? 'src/main/terminals/mirror-host.ts' : 'out/main/mirror-host.js'), {
      execArgv: fromSource ? ['--experimental-strip-types', '--no-warnings'] : [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_EXTRA_CA_CERTS: undefined },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      // Out of reach of the Ctrl-C that stops the hub, so that it lives to save the screens.
      detached: true,
    });
    host.stderr?.on('data', (text) => log.error('the mirror host', text));
    host.on('error', (error) => log.error('the mirror host', error));
    host.on('message', (message: Addressed<FromMirror>) => this.clients.get(message.id)?.receive(message));
    this.ended = new Promise((resolve) => {
      host.once(host.pid ? 'exit' : 'error', () => {
        resolve();
        setTimeout(() => this.replace(), RESTART_AFTER_MS).unref();
      });
    });
    return host;
  }

  private replace(): void {
    if (this.stopped) return;
    this.core.log.info('The mirror host died. Starting another.');
    this.host = undefined;
    for (const client of this.clients.values()) client.recover();
  }
}
