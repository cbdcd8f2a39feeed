import { randomUUID } from 'node:crypto';
import type { Host } from '../engine';
import type { StatusInput } from './status-line';
import { type Entry, usageOf } from './transcript';

/** Takes tokens from the transcript, and their cost from the running total that the status line is given. */
export class Meter {
  /** A resumed conversation may bring its old total, so only what is added to the first one heard counts. */
  private totalUsd: number | undefined;
  /** Tokens whose cost the next total will hold. */
  private owed = 0;
  private lastKey = '';

  constructor(private readonly host: Host) {}

  restart(): void {
    this.totalUsd = undefined;
    this.owed = 0;
  }

  read(entry: Entry, past: boolean): void {
    const usage = usageOf(entry);
    if (!usage || usage.key === this.lastKey) return;
    this.lastKey = usage.key;
    if (!past && this.totalUsd !== undefined) this.owed += usage.input + usage.output + usage.cached;
    this.host.usage(usage);
  }

  hearStatus({ cost, model }: StatusInput): void {
    const total = cost?.total_cost_usd;
    if (typeof total !== 'number') return;
    const costUsd = total - (this.totalUsd ?? total);
    this.totalUsd = Math.max(total, this.totalUsd ?? 0);
    if (costUsd <= 0) return;
    const none = { input: 0, output: 0, cached: 0 };
    this.host.usage({ key: `claude:${randomUUID()}`, model: model?.id, ...none, costUsd, covers: this.owed });
    this.owed = 0;
  }
}
