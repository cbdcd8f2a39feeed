import type { Log } from './log';

type Step = () => unknown;

/** The hub's start and stop, as its features see them. */
export class Life {
  /** The server's origin. It is set before the first start step. */
  url = '';
  private readonly end = Promise.withResolvers<void>();
  /** Resolves when the hub has stopped. */
  readonly ended: Promise<void> = this.end.promise;
  private readonly controller = new AbortController();
  private readonly starts: Step[] = [];
  private readonly stops: Step[] = [];

  constructor(private readonly log: Log) {}

  /** Aborts as soon as the hub begins to stop. */
  get stopping(): AbortSignal {
    return this.controller.signal;
  }

  /** Runs once the server listens, lower features first. The hub is not ready until it returns, so keep it short. */
  onStart(step: Step): void {
    this.starts.push(step);
  }

  /** Runs at stop, higher features first, while the store is still open. */
  onStop(step: Step): void {
    this.stops.unshift(step);
  }

  async start(url: string): Promise<void> {
    this.url = url;
    for (const step of this.starts) await step();
  }

  async stop(): Promise<void> {
    if (this.stopping.aborted) return this.ended;
    this.controller.abort();
    for (const step of this.stops) {
      try {
        await step();
      } catch (error) {
        this.log.error('stopping', error);
      }
    }
    this.end.resolve();
  }
}
