import type { ChildProcess } from 'node:child_process';
import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import { forkHost } from '../core/fork-host';
import { execGit, type GitRequest, type GitResult } from './exec-git';

/** Fewer calls than these are not worth a process. */
const CALLS_BEFORE_HOST = 12;
const IDLE_MS = 60_000;

/**
 * Starting a program stalls the event loop for longer the more memory a process has, and a landing runs git dozens
 * of times. So while there is much to do, a small helper starts it.
 */
export class GitLink {
  private host: ChildProcess | undefined;
  private readonly waiting = new Map<number, (result: GitResult) => void>();
  private calls = 0;
  private cancelRest: Cancel | undefined;

  constructor(private readonly core: Core) {
    core.life.onStop(() => this.rest());
  }

  exec(request: GitRequest): Promise<GitResult> {
    const id = ++this.calls;
    if (id <= CALLS_BEFORE_HOST || this.core.life.stopping.aborted) return execGit(request);
    this.cancelRest?.();
    this.host ??= this.start();
    this.host.send({ id, request });
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  private start(): ChildProcess {
    const host = forkHost(this.core, 'git/git-host');
    host.on('message', ({ id, result }: { id: number; result: GitResult }) => {
      this.waiting.get(id)?.(result);
      this.waiting.delete(id);
      if (this.waiting.size === 0) this.cancelRest = this.core.clock.after(IDLE_MS, () => this.rest());
    });
    return host.once(host.pid ? 'exit' : 'error', () => host === this.host && this.rest());
  }

  private rest(): void {
    if (this.host?.connected) this.host.disconnect();
    this.host = undefined;
    this.cancelRest?.();
    for (const resolve of this.waiting.values()) resolve({ code: null, stdout: '', complaint: 'its helper ended' });
    this.waiting.clear();
  }
}
