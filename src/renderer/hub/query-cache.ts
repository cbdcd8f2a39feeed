import type { CommandName, Input } from '../../shared/api';
import { call, type HubError, isOpen, onFrame } from './connection';

/** A query rests after each answer, and twice as long each time that it is outdated again meanwhile. */
const REST_MS = { first: 40, longest: 160 };
const KEEP_UNWATCHED_MS = 60_000;

interface Answer {
  data?: unknown;
  error?: HubError;
}

const queries = new Map<string, Query>();
let refreshOn: Record<string, readonly string[]> = {};

/** One read with one input, shared by all the components that show it. */
class Query {
  answer: Answer = {};
  private readonly watchers = new Set<() => void>();
  private stale = true;
  private asking = false;
  private expiry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly key: string,
    readonly name: CommandName,
    private readonly read: () => Promise<unknown>,
  ) {}

  readonly watch = (watcher: () => void): (() => void) => {
    clearTimeout(this.expiry);
    this.watchers.add(watcher);
    // No event would ever outdate such an answer, so each new reader gets a fresh one.
    if (!this.asking && (this.answer.error || !refreshOn[this.name]?.length)) this.stale = true;
    void this.ask();
    return () => {
      this.watchers.delete(watcher);
      if (this.watchers.size === 0) this.expiry = setTimeout(() => queries.delete(this.key), KEEP_UNWATCHED_MS);
    };
  };

  readonly refresh = (): void => {
    this.stale = true;
    void this.ask();
  };

  private async ask(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    for (let rest = REST_MS.first; this.stale && this.watchers.size > 0 && isOpen(); rest *= 2) {
      this.stale = false;
      await this.read().then(
        (data) => this.publish({ data }),
        (error: HubError) => isOpen() && this.publish({ data: this.answer.data, error }),
      );
      await new Promise((resolve) => setTimeout(resolve, Math.min(rest, REST_MS.longest)));
    }
    this.asking = false;
  }

  private publish(answer: Answer): void {
    if (JSON.stringify(answer) === JSON.stringify(this.answer)) return;
    this.answer = answer;
    for (const watcher of this.watchers) watcher();
  }
}

export function queryFor<Name extends CommandName>(name: Name, input: Input<Name>): Query {
  const key = `${name} ${JSON.stringify(input)}`;
  const query = queries.get(key) ?? new Query(key, name, () => call(name, input));
  queries.set(key, query);
  return query;
}

onFrame('hello', (hello) => {
  refreshOn = hello.refreshOn;
  for (const query of queries.values()) query.refresh();
});

onFrame('events', ({ types }) => {
  for (const query of queries.values()) {
    if (refreshOn[query.name]?.some((prefix) => types.some((type) => type.startsWith(prefix)))) query.refresh();
  }
});
