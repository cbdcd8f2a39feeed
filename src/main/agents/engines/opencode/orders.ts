/** A request to OpenCode's own API, which the plug-in makes from inside. */
interface Order {
  url: string;
  body?: object;
}

export interface Outcome {
  ok: boolean;
  /** The id of what it created. */
  id?: string;
}

/** A waiting request is answered empty after this long, before any HTTP client gives up on it. */
const WAIT_MS = 240_000;

/** The line of orders for the plug-in. It asks for one at a time, and brings the last one's outcome. */
export class Orders {
  private readonly line: { order: Order; settle(outcome: Outcome): void }[] = [];
  private taken: ((outcome: Outcome) => void) | undefined;
  private wake: (() => void) | undefined;

  constructor(private readonly ended: AbortSignal) {
    ended.addEventListener('abort', () => {
      for (const settle of [this.taken, ...this.line.splice(0).map(({ settle }) => settle)]) settle?.({ ok: false });
      this.wake?.();
    });
  }

  give(url: string, body?: object): Promise<Outcome> {
    if (this.ended.aborted) return Promise.resolve({ ok: false });
    return new Promise((settle) => {
      this.line.push({ order: { url, body }, settle });
      this.wake?.();
    });
  }

  async next(outcome: Outcome | undefined, signal: AbortSignal): Promise<{ order?: Order }> {
    this.taken?.(outcome ?? { ok: false });
    this.taken = undefined;
    if (this.line.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, WAIT_MS).unref();
      });
      clearTimeout(timer);
    }
    const first = signal.aborted ? undefined : this.line.shift();
    this.taken = first?.settle;
    return { order: first?.order };
  }
}
