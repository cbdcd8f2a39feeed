import type { AskState } from '../../shared/api/chat';
import type { Store } from '../store/store';

/** A post's call on one agent. */
export interface Ask {
  id: number;
  post: number;
  /** The post that began this piece of work, whose later steps wait until all that it set off is answered. */
  root: number;
  step: number;
  /** Of a post's asks with the same pool, one is answered. */
  pool: number | null;
  agent: string;
  state: AskState;
  /** Its mail on the bus. */
  message: string | null;
  /** The cursor up to which that mail told the agent what was said. */
  seen: number | null;
  /** The post that holds its placeholder, and then its answer. */
  answer: number | null;
}

export class Asks {
  constructor(private readonly store: Store) {}

  add(ask: Pick<Ask, 'post' | 'root' | 'step' | 'pool' | 'agent'>): Ask {
    return this.store
      .sql<Ask>(
        `INSERT INTO chat_asks (post, root, step, pool, agent, state)
         VALUES (@post, @root, @step, @pool, @agent, 'held') RETURNING *`,
      )
      .get(ask) as Ask;
  }

  /** Oldest first. */
  where(match: Partial<Ask>, limit = -1): Ask[] {
    const conditions = Object.keys(match).map((key) => `${key} = @${key}`);
    return this.store
      .sql<Ask>(`SELECT * FROM chat_asks WHERE ${conditions.join(' AND ')} ORDER BY id LIMIT @limit`)
      .all({ ...match, limit });
  }

  first(match: Partial<Ask>): Ask | undefined {
    return this.where(match, 1)[0];
  }

  update({ id }: Pick<Ask, 'id'>, changes: Partial<Ask>): void {
    const columns = Object.keys(changes).map((key) => `${key} = @${key}`);
    this.store.sql(`UPDATE chat_asks SET ${columns.join(', ')} WHERE id = @id`).run({ ...changes, id });
  }

  /** The ask that the agent was last told of. */
  lastSent(agent: string): Ask | undefined {
    return this.store
      .sql<Ask>('SELECT * FROM chat_asks WHERE agent = ? AND seen IS NOT NULL ORDER BY seen DESC LIMIT 1')
      .get(agent);
  }
}
