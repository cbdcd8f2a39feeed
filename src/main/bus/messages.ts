import type { Message, MessageType } from '../../shared/api/bus';
import { Refusal } from '../../shared/refusal';
import type { Store } from '../store/store';

export interface MessageRow {
  seq: number;
  id: string;
  at: number;
  type: MessageType;
  sender: string;
  recipients: string;
  task: string | null;
  corr: string | null;
  text: string;
  body: string | null;
}

/**
 * An id holds its sequence number, so it needs no index, and a random tail, so that finding it in an agent's
 * conversation proves that this very message got there.
 */
export function newMessageId(seq: number): string {
  return `m${seq}-${Math.floor(Math.random() * 36 ** 5)
    .toString(36)
    .padStart(5, '0')}`;
}

/** Every message id that stands in a text. */
export function messageIdsIn(text: string): string[] {
  return text.match(/\bm\d+-[0-9a-z]{5}\b/g) ?? [];
}

export function toMessage({ id, seq, type, sender, recipients, task, corr, text, body, at }: MessageRow): Message {
  return {
    id,
    seq,
    type,
    from: sender,
    to: JSON.parse(recipients),
    task,
    corr,
    text,
    body: body ? JSON.parse(body) : null,
    at,
  };
}

export function findMessage(store: Store, id: string): Message | undefined {
  const row = store.sql<MessageRow>('SELECT * FROM messages WHERE seq = ?').get(Number.parseInt(id.slice(1), 10) || 0);
  return row?.id === id ? toMessage(row) : undefined;
}

export function getMessage(store: Store, id: string): Message {
  const message = findMessage(store, id);
  if (!message)
    throw new Refusal('not_found', `There is no message "${id}". \`team inbox\` shows the ids of your mail.`);
  return message;
}
