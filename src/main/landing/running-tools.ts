import { HUB } from '../../shared/names';
import type { Core } from '../core/core';

/** The person's own hooks, such as a formatter, may still be at work on a file this long after its edit has ended. */
const AFTER_EDIT_MS = 3000;
const STORED = 'tools.running';

/** A tool call that may write. Where `paths` is null, it may write anything. */
export interface Writer {
  agent: string;
  paths: string[] | null;
}

/** Who may be writing what just now. It is stored, since a tool can be cut off by a crash after it has written. */
export class RunningTools {
  private running: Writer[];
  private lingering: (Writer & { until: number })[] = [];

  constructor(private readonly core: Pick<Core, 'store' | 'clock'>) {
    this.running = core.store.meta.get<Writer[]>(STORED) ?? [];
  }

  /** Null stands for any agent. */
  mayWrite(agent: string | null, path: string): boolean {
    const now = this.core.clock.now();
    const writers = [...this.running, ...this.lingering.filter(({ until }) => until > now)];
    return writers.some((writer) => writer.agent === (agent ?? writer.agent) && (writer.paths?.includes(path) ?? true));
  }

  /** The agents with a shell command or the like under way. */
  get unbounded(): string[] {
    return [...new Set(this.running.filter(({ paths }) => !paths).map(({ agent }) => agent))];
  }

  /** The files of edits that have just ended. */
  get lingeringPaths(): string[] {
    return this.lingering.flatMap(({ paths }) => paths ?? []);
  }

  has(agent: string): boolean {
    return [...this.running, ...this.lingering].some((writer) => writer.agent === agent);
  }

  start(writer: Writer): Promise<void> {
    this.lingering = writer.paths ? this.lingering.filter(({ agent }) => agent !== writer.agent) : [];
    return this.keep([...this.running, writer]);
  }

  end(writer: Writer): Promise<void> {
    if (writer.paths) this.lingering.push({ ...writer, until: this.core.clock.now() + AFTER_EDIT_MS });
    const index = this.running.findIndex((other) => JSON.stringify(other) === JSON.stringify(writer));
    return this.keep(this.running.filter((_, i) => i !== index));
  }

  /** A call that was broken off or refused in a dialog never says that it ended. By default, for every agent. */
  endAll(agent?: string): Promise<void> {
    const isOthers = (writer: Writer): boolean => agent !== undefined && writer.agent !== agent;
    this.lingering = this.lingering.filter(isOthers);
    return this.keep(this.running.filter(isOthers));
  }

  private async keep(running: Writer[]): Promise<void> {
    if (running.length === this.running.length) return;
    this.running = running;
    // A tool call waits for this, so on a full disk it must fail rather than be held.
    await this.core.store.write(() => this.core.store.meta.set(STORED, running), { name: HUB });
  }
}
