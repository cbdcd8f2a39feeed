import type { ChildProcess } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../core/core';
import { forkHost } from '../core/fork-host';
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
    mkdirSync(this.folder, { recursive: true });
    const host = forkHost(this.core, 'terminals/mirror-host');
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
