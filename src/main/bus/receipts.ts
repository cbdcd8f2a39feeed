import type { Message, Receipt, ReceiptChange, ReceiptState, Sent } from '../../shared/api/bus';
import type { Core } from '../core/core';
import { findMessage, type MessageRow, toMessage } from './messages';

export interface Mail extends Message {
  attempts: number;
}

type State = ReceiptState | 'withdrawn';

/** Each recipient's own progress with a message. A mark is a write; it skips an id that is not the agent's or is past it. */
export class Receipts {
  private explain: (agent: string) => string | null = () => null;

  constructor(private readonly core: Core) {}

  /** An agent's mail in one state, oldest first. */
  inState(agent: string, state: ReceiptState, limit: number, afterSeq = 0): Mail[] {
    return this.core.store
      .sql<MessageRow & { attempts: number }>(
        `SELECT m.*, r.attempts FROM receipts r JOIN messages m USING (seq)
         WHERE r.agent = ? AND r.state = ? AND r.seq > ? ORDER BY r.seq LIMIT ?`,
      )
      .all(agent, state, afterSeq, limit)
      .map((row) => Object.assign(toMessage(row), { attempts: row.attempts }));
  }

  counts(agent: string): { stored: number; delivered: number } {
    const row = this.core.store
      .sql<{ stored: number; delivered: number }>('SELECT stored, delivered FROM mailboxes WHERE agent = ?')
      .get(agent);
    return row ?? { stored: 0, delivered: 0 };
  }

  of(message: Pick<Message, 'seq'>): Receipt[] {
    return this.core.store
      .sql<Omit<Receipt, 'state'> & { state: State }>(
        'SELECT agent, state, why, attempts, at FROM receipts WHERE seq = ?',
      )
      .all(message.seq)
      .map(
        (row): Receipt =>
          row.state === 'withdrawn' ? { ...row, state: 'failed', withdrawn: true } : { ...row, state: row.state },
      )
      .map((receipt) =>
        receipt.state === 'stored' ? { ...receipt, why: this.explain(receipt.agent) ?? receipt.why } : receipt,
      );
  }

  /** Sets who knows why an agent's stored mail is waiting right now. */
  explainWith(explain: (agent: string) => string | null): void {
    this.explain = explain;
  }

  /** Store this before handing the mail over, so that after a crash the agent's record is searched before a resend. */
  markAttempted(agent: string, ids: readonly string[], channel: string): void {
    const { store, clock } = this.core;
    for (const message of this.find(ids)) {
      const row = store
        .sql<{ attempts: number }>(
          `UPDATE receipts SET attempts = attempts + 1, why = ?, at = ? WHERE seq = ? AND agent = ? AND state = 'stored' RETURNING attempts`,
        )
        .get(`${channel}, not yet confirmed`, clock.now(), message.seq, agent);
      if (row) store.emit('message.attempted', { ...change(message, agent), attempt: row.attempts, channel });
    }
  }

  /** Proof that comes late still counts, also after the receipt failed. */
  markDelivered(agent: string, ids: readonly string[], proof: string): void {
    for (const message of this.find(ids)) this.deliver(message, agent, proof);
  }

  markProcessed(agent: string, ids: readonly string[], how: string): void {
    for (const message of this.find(ids)) {
      this.deliver(message, agent, how);
      if (this.move(message, agent, ['delivered'], 'processed')) {
        this.core.store.emit('message.processed', { ...change(message, agent), how });
      }
    }
  }

  /** Gives up. The sender and the person are told, and can retry or redirect. */
  markFailed(agent: string, ids: readonly string[], why: string): void {
    for (const message of this.find(ids)) {
      if (this.move(message, agent, ['stored', 'delivered'], 'failed', why)) {
        this.core.store.emit('message.failed', { ...change(message, agent), why });
      }
    }
  }

  /** Closes mail that no longer stands, such as the assignment of a cancelled task. Nobody is told. */
  withdraw(agent: string, ids: readonly string[], why: string): void {
    for (const message of this.find(ids)) {
      if (this.move(message, agent, ['stored', 'delivered', 'failed'], 'withdrawn', why)) {
        this.core.store.emit('message.withdrawn', { ...change(message, agent), why });
      }
    }
  }

  /** For a sender's answer: says so if its message was taken out of the queue, which must not look like being sent. */
  heldBack(message: Pick<Message, 'seq'>): Pick<Sent, 'held'> {
    const held = this.core.store
      .sql<string>(`SELECT why FROM receipts WHERE seq = ? AND state = 'withdrawn'`)
      .pluck()
      .get(message.seq);
    return held ? { held } : {};
  }

  /** Puts failed mail back in the queue with all its tries. Like any mail, it may already be in the agent's record. */
  requeue(agent: string, message: Message): boolean {
    if (!this.move(message, agent, ['failed'], 'stored')) return false;
    this.core.store
      .sql('UPDATE receipts SET attempts = min(attempts, 1) WHERE seq = ? AND agent = ?')
      .run(message.seq, agent);
    this.core.store.emit('message.requeued', change(message, agent));
    return true;
  }

  private deliver(message: Message, agent: string, proof: string): void {
    if (this.move(message, agent, ['stored', 'failed'], 'delivered')) {
      this.core.store.emit('message.delivered', { ...change(message, agent), proof });
    }
  }

  private find(ids: readonly string[]): Message[] {
    return ids.flatMap((id) => findMessage(this.core.store, id) ?? []);
  }

  private move(message: Message, agent: string, from: State[], to: State, why: string | null = null): boolean {
    const { changes } = this.core.store
      .sql('UPDATE receipts SET state = ?, why = ?, at = ? WHERE seq = ? AND agent = ? AND instr(?, state)')
      .run(to, why, this.core.clock.now(), message.seq, agent, from.join());
    return changes > 0;
  }
}

function change({ id, type, from, task }: Message, agent: string): ReceiptChange {
  return { message: id, agent, type, from, task };
}
