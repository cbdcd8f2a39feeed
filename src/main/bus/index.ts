import type { Message, MessageType } from '../../shared/api/bus';
import type { Core } from '../core/core';
import { handleFailures } from './failures';
import { serveHistory } from './history';
import { serveInbox } from './inbox';
import { findMessage, getMessage, type MessageRow, toMessage } from './messages';
import { Receipts } from './receipts';
import { type Draft, send } from './send';
import { serveSending } from './serve-sending';

export interface Bus {
  /** A write. It refuses a message that goes the wrong way; the hub's own go anywhere. */
  send(draft: Draft): Message;
  find(id: string): Message | undefined;
  /** The newest message about a task of one of these types, and to that recipient if one is named. */
  latest(task: string, types: readonly MessageType[], to?: string): Message | undefined;
  /** Whether a message is past waiting in its recipient's queue. */
  hasLeftQueue(id: string): boolean;
  receipts: Receipts;
}

export function createBus(core: Core): Bus {
  const { store } = core;
  const receipts = new Receipts(core);
  const bus: Bus = {
    send: (draft) => send(core, receipts, draft),
    find: (id) => findMessage(store, id),
    latest(task, types, to) {
      const row = store
        .sql<MessageRow>(
          `SELECT * FROM messages m WHERE task = @task AND type IN (SELECT value FROM json_each(@types))
             AND (@to IS NULL OR EXISTS (SELECT 1 FROM receipts WHERE seq = m.seq AND agent = @to))
           ORDER BY seq DESC LIMIT 1`,
        )
        .get({ task, types: JSON.stringify(types), to: to ?? null });
      return row && toMessage(row);
    },
    hasLeftQueue: (id) => receipts.of(getMessage(store, id)).some(({ state }) => state !== 'stored'),
    receipts,
  };
  serveSending(core, bus);
  serveInbox(core, receipts);
  serveHistory(core);
  handleFailures(core, bus);
  return bus;
}
