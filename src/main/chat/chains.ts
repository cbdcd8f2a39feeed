import { MINUTE_MS } from '../../shared/days';
import type { Core } from '../core/core';

/** An agent that last heard from another this long ago is no longer answering it. */
const PLACE_LASTS_MS = 60 * MINUTE_MS;

export interface Hop {
  chain: string;
  hop: number;
}

/** Which message of which chain each agent is answering, and how far each chain has gone since it moved anything. */
export class Chains {
  constructor(private readonly core: Core) {}

  placeOf(agent: string): Hop | undefined {
    return this.core.store
      .sql<Hop>('SELECT chain, hop FROM chat_places WHERE agent = ? AND at > ?')
      .get(agent, this.core.clock.now() - PLACE_LASTS_MS);
  }

  agentsIn(chain: string): string[] {
    return this.core.store.sql<string>('SELECT agent FROM chat_places WHERE chain = ?').pluck().all(chain);
  }

  /** The agent has taken in another agent's message. */
  enter(agent: string, message: string): void {
    const { store, clock } = this.core;
    const known = store.sql<Hop>('SELECT chain, hop FROM chat_hops WHERE message = ?').get(message);
    const { chain, hop } = known ?? { chain: message, hop: 1 };
    store.sql('INSERT OR REPLACE INTO chat_places VALUES (?, ?, ?, ?)').run(agent, chain, hop, clock.now());
  }

  leave(agent: string): void {
    this.core.store.sql('DELETE FROM chat_places WHERE agent = ?').run(agent);
  }

  /** Records a message as the next hop, and gives how many the chain has made since it last moved anything. */
  extend(message: string, { chain, hop }: Hop): number {
    const { store } = this.core;
    store.sql('INSERT INTO chat_hops VALUES (?, ?, ?, FALSE)').run(message, chain, hop);
    const moved = store
      .sql<number>(
        `INSERT INTO chat_chains (chain, length) VALUES (?, ?)
         ON CONFLICT DO UPDATE SET length = max(length, excluded.length) RETURNING moved`,
      )
      .pluck()
      .get(chain, hop);
    return hop - (moved ?? 0);
  }

  /** Remembers changes, and says whether any is new to the chain. */
  learn(chain: string, changes: readonly string[]): boolean {
    const insert = this.core.store.sql('INSERT OR IGNORE INTO chat_changes VALUES (?, ?)');
    return changes.filter((change) => insert.run(chain, change).changes > 0).length > 0;
  }

  moved(chain: string): void {
    this.core.store.sql('UPDATE chat_chains SET moved = length WHERE chain = ?').run(chain);
  }

  hold(message: string): void {
    this.core.store.sql('UPDATE chat_hops SET held = TRUE WHERE message = ?').run(message);
  }

  /** Gives the chain's held messages, oldest first, and holds them no longer. */
  takeHeld(chain: string): string[] {
    const { store } = this.core;
    const held = store.sql<string>('SELECT message FROM chat_hops WHERE chain = ? AND held ORDER BY rowid').pluck();
    const messages = held.all(chain);
    store.sql('UPDATE chat_hops SET held = FALSE WHERE chain = ? AND held').run(chain);
    return messages;
  }
}
