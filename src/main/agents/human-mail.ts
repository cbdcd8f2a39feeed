import { HUMAN } from '../../shared/names';
import { cut } from '../../shared/text';
import type { Bus } from '../bus';
import type { Core } from '../core/core';

const KIND = 'mail';
const MAX_DETAIL_CHARS = 4000;
/** These ask nothing, and the Chat view or the task's card shows them. */
const SHOWN_ELSEWHERE = ['chat', 'done', 'report'];
const keyOf = (message: string): string => `${KIND}:${message}`;

/** Mail to the person waits in Needs you until they reply to it or mark it read. */
export function listHumanMail({ store, attention, config }: Core, bus: Bus): void {
  store.within('message.stored', ({ data: { message, type, from, to, task, text } }) => {
    if (!to.includes(HUMAN) || from === HUMAN || SHOWN_ELSEWHERE.includes(type)) return;
    const agent = config.findAgent(from)?.name;
    attention.raise({
      key: keyOf(message),
      kind: KIND,
      title: `${from} ${type === 'clarify' ? 'asks you' : 'wrote to you'}${task ? ` about ${task}` : ''}`,
      detail: cut(text, MAX_DETAIL_CHARS),
      agent,
      task: task ?? undefined,
      actions: agent ? ['reply', 'mark_read'] : ['mark_read'],
      asks: { reply: 'text' },
      data: { message, type },
    });
  });
  for (const type of ['message.processed', 'message.withdrawn'] as const) {
    store.within(type, ({ data }) => data.agent === HUMAN && attention.clear(keyOf(data.message)));
  }
  attention.onAnswer(KIND, ({ agent = '', data }, action, text = '') => {
    const corr = String(data?.message);
    if (action === 'reply')
      bus.send({ type: data?.type === 'clarify' ? 'answer' : 'say', from: HUMAN, to: [agent], corr, text });
    else bus.receipts.markProcessed(HUMAN, [corr], 'read');
  });
}
