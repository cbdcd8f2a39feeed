import { MINUTE_MS } from '../../../shared/days';
import type { Core } from '../../core/core';

/** The triggers that led to something, the earliest first. */
export type Chain = readonly string[];

/** Stands for the hub's checks, which triggers start as they wake agents. */
export const CHECKS = ' checks';
/** Work this long after a wake-up is no longer taken for its effect. */
const CAUSE_LASTS_MS = 30 * MINUTE_MS;

const keyOf = (actor: string): string => `trigger.cause.${actor}`;

/** Remembers which triggers woke each agent, so that a cycle is seen also where it runs through agents. */
export class Causes {
  constructor(private readonly core: Core) {
    // Mail from anyone but the hub is a new reason to work.
    core.store.within('message.stored', ({ data }) => {
      if (data.type === 'notice') return;
      for (const agent of data.to) if (this.of(agent).length > 0) this.note(agent, []);
    });
    // So is a turn that the person typed.
    core.store.within('agent.turn_started', ({ data }) => {
      if (data.messages.length === 0 && this.of(data.agent).length > 0) this.note(data.agent, []);
    });
  }

  of(actor: string): Chain {
    const cause = this.core.store.meta.get<{ chain: Chain; at: number }>(keyOf(actor));
    return cause && this.core.clock.now() - cause.at < CAUSE_LASTS_MS ? cause.chain : [];
  }

  /** A write. */
  note(actor: string, chain: Chain): void {
    this.core.store.meta.set(keyOf(actor), { chain, at: this.core.clock.now() });
  }
}
