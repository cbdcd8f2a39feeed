import type { Message, MessageType } from '../../shared/api/bus';
import { MAX_WAITING_MAIL } from '../../shared/limits';
import { HUMAN, sameName } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Config } from '../config/config';
import type { Core } from '../core/core';
import { forbidden } from '../core/violation';
import { wrongDirection } from './direction';
import { getMessage, newMessageId } from './messages';
import type { Receipts } from './receipts';

export interface Draft {
  type: MessageType;
  /** An agent's name, `human` or `hub`. */
  from: string;
  /** With nobody here the message is only recorded. */
  to: readonly string[];
  text: string;
  task?: string | null;
  corr?: string | null;
  body?: Record<string, unknown>;
}

export function recipientNamed(config: Config, name: string): string {
  return sameName(name, HUMAN) ? HUMAN : config.agent(name).name;
}

/** A write: checks a message and stores it with a receipt for each recipient. A reply processes what it answers. */
export function send({ store, config, clock }: Core, receipts: Receipts, draft: Draft): Message {
  const { type, from, text } = draft;
  const to = [...new Set(draft.to.map((name) => recipientNamed(config, name)))];
  const answered = draft.corr ? getMessage(store, draft.corr) : undefined;
  const task = draft.task ?? answered?.task ?? null;
  for (const recipient of to) {
    const wrong = wrongDirection(config, type, from, recipient);
    if (wrong) throw forbidden(store, { agent: from, task: task ?? undefined, kind: 'direction', ...wrong });
    const { stored, delivered } = receipts.counts(recipient);
    if (stored + delivered >= MAX_WAITING_MAIL) {
      throw new Refusal(
        'too_large',
        `${recipient} has ${MAX_WAITING_MAIL} messages waiting, which is the limit. It must acknowledge some first.`,
      );
    }
  }
  if (answered) receipts.markProcessed(from, [answered.id], 'replied');

  const seq = store.sql<number>('SELECT coalesce(max(seq), 0) + 1 FROM messages').pluck().get() as number;
  const [id, at, corr, body] = [newMessageId(seq), clock.now(), answered?.id ?? null, draft.body ?? null];
  store
    .sql('INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
    .run(seq, id, at, type, from, JSON.stringify(to), task, corr, text, body && JSON.stringify(body));
  for (const recipient of to) {
    store.sql(`INSERT INTO receipts (seq, agent, state, at) VALUES (?, ?, 'stored', ?)`).run(seq, recipient, at);
  }
  store.emit('message.stored', { message: id, type, from, to, task, corr, text, body });
  return { id, seq, type, from, to, task, corr, text, body, at };
}
