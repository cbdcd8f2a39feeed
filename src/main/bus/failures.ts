import type { Message, ReceiptChange } from '../../shared/api/bus';
import { HUB, HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';
import type { Core } from '../core/core';
import type { Bus } from '.';
import { getMessage } from './messages';

const ALL = -1;
/** More would bury the rest of Needs you. `team mail list --state failed` has them all. */
const MOST_RAISED = 100;
const FAILED_AT_ONCE = 500;
const failedKey = ({ message, agent }: Pick<ReceiptChange, 'message' | 'agent'>): string => `mail:${message}:${agent}`;

/** Mail that did not arrive: who is told, how it is tried again, and what becomes of it when its recipient or session is gone. */
export function handleFailures(
  { store, config, commands, attention, life }: Core,
  { send, receipts }: Pick<Bus, 'send' | 'receipts'>,
): void {
  const openMail = (agent: string, limit = ALL): string[] =>
    [...receipts.inState(agent, 'stored', limit), ...receipts.inState(agent, 'delivered', limit)].map(({ id }) => id);
  const recipients = (): string[] => store.sql<string>('SELECT agent FROM mailboxes').pluck().all();

  const retry = (message: Message, agent: string, to: string | undefined): Message => {
    if (to === undefined) {
      receipts.requeue(config.agent(agent).name, message);
      return message;
    }
    receipts.withdraw(agent, [message.id], `redirected to ${to}`);
    return send({ ...message, to: [to], corr: null, body: { ...message.body, redirects: message.id } });
  };

  store.within('message.failed', ({ data }) => {
    const { message, agent, task, from, why } = data;
    const { text } = getMessage(store, message);
    const raised = store.sql<number>(`SELECT count(*) FROM attention WHERE kind = 'mail_failed'`).pluck().get() ?? 0;
    if (raised < MOST_RAISED)
      attention.raise({
        key: failedKey(data),
        kind: 'mail_failed',
        title: `${from === HUMAN ? 'Your mail' : `Mail from ${from}`} did not reach ${agent}`,
        detail: `${why}\n${oneLine(text, 300)}`,
        agent,
        task: task ?? undefined,
        actions: [...(config.findAgent(agent) ? ['retry'] : []), 'redirect', 'dismiss'],
        asks: { redirect: 'agent' },
        data: { message },
      });
    if (from === agent || !config.findAgent(from)) return;
    const notice = `Your message to ${agent} ("${oneLine(text, 80)}") failed: ${why}. The person has been told. \`team mail retry ${message} [--to AGENT]\` tries again.`;
    send({ type: 'notice', from: HUB, to: [from], task, text: notice });
  });
  for (const type of ['message.delivered', 'message.requeued', 'message.withdrawn'] as const) {
    store.within(type, ({ data }) => attention.clear(failedKey(data)));
  }
  attention.onAnswer('mail_failed', ({ agent = '', data }, action, to) => {
    const message = getMessage(store, String(data?.message));
    if (action === 'dismiss') receipts.withdraw(agent, [message.id], 'dismissed by the person');
    else retry(message, agent, action === 'redirect' ? to : undefined);
  });

  commands.write('message.retry', ({ message: id, to }, { caller }) => {
    const message = getMessage(store, id);
    if (caller.kind !== 'person' && caller.name !== message.from) {
      throw new Refusal('forbidden', `Only its sender, ${message.from}, or the person can retry ${id}.`);
    }
    const failed = store
      .sql<string>(`SELECT agent FROM receipts WHERE seq = ? AND state = 'failed'`)
      .pluck()
      .all(message.seq);
    const [first, ...others] = failed;
    if (!first)
      throw new Refusal('conflict', `${id} has not failed. \`team trace --message ${id}\` shows where it is.`);
    const again = retry(message, first, to);
    for (const agent of others) {
      if (to) receipts.withdraw(agent, [id], `redirected to ${to}`);
      else retry(message, agent, undefined);
    }
    return { id: again.id, seq: again.seq };
  });

  /** A write. It takes a slice at a time, so that a long queue never holds the hub up. */
  const failOrphans = (): void => {
    let isLeft = false;
    for (const agent of recipients()) {
      const mail = agent === HUMAN || config.findAgent(agent) ? [] : openMail(agent, FAILED_AT_ONCE);
      receipts.markFailed(agent, mail, `${agent} is no longer on the team`);
      isLeft ||= mail.length >= FAILED_AT_ONCE;
    }
    if (isLeft && !life.stopping.aborted) store.afterCommit(failOrphansSoon);
  };
  const failOrphansSoon = (): void => store.record('failing the mail of removed agents', failOrphans);
  store.atOpening(failOrphans);
  store.after('config.changed', failOrphansSoon);
  store.within('session.began', () => {
    for (const agent of recipients()) {
      const failed = receipts.inState(agent, 'failed', ALL).map(({ id }) => id);
      receipts.withdraw(agent, [...openMail(agent), ...failed], 'its session ended');
    }
  });
}
