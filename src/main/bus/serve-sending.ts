import type { Parsed } from '../../shared/api';
import type { Message, MessageType, Receipt, Sent } from '../../shared/api/bus';
import { HUB, HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Call } from '../core/commands';
import type { Core } from '../core/core';
import { waitFor } from '../store/wait-for';
import type { Bus } from '.';
import { getMessage } from './messages';

type Reply = 'report' | 'clarify' | 'answer' | 'verify';

/** What each kind of reply answers when it names no message. */
const ANSWERS: Record<Reply, readonly MessageType[]> = {
  report: ['assign', 'review', 'verify'],
  clarify: ['assign', 'review', 'verify', 'answer'],
  answer: ['clarify'],
  verify: ['report'],
};

export function serveSending(core: Core, bus: Pick<Bus, 'send' | 'latest' | 'receipts'>): void {
  const { commands, config, store } = core;

  const waitForReceipts = (
    sent: Sent,
    { wait, timeout }: Pick<Parsed<'message.send'>, 'wait' | 'timeout'>,
    { signal }: Call<Sent>,
  ): Sent | Promise<Sent> => {
    if (!wait) return sent;
    const behind = (): Receipt[] =>
      bus.receipts.of(sent).filter(({ state }) => state !== 'processed' && state !== wait);
    const explain = (): string =>
      behind()
        .map(({ agent, state, why }) => `${agent}: ${why ?? state}`)
        .join('; ');
    return waitFor(core, {
      on: ['message.'],
      signal,
      timeout: {
        seconds: timeout,
        details: { ...sent },
        message: () =>
          `${sent.id} is stored, but not ${wait} after ${timeout} s (${explain()}). It stays in the queue.`,
      },
      look() {
        const waiting = behind();
        if (waiting.some(({ state }) => state === 'failed'))
          throw new Refusal('failed', `${sent.id} failed (${explain()}).`, { details: { ...sent } });
        return waiting.length === 0 ? sent : undefined;
      },
    });
  };

  const defaultRecipients = (type: Reply, from: string, task: string, answered: Message | undefined): string[] => {
    if (type === 'report' || type === 'clarify') {
      return [answered?.from === HUMAN || from === config.coordinator ? HUMAN : config.coordinator];
    }
    const asked = type === 'verify' ? bus.latest(task, ['review']) : undefined;
    if (asked) return asked.to;
    if (answered && answered.from !== HUB) return [answered.from];
    const assigned = bus.latest(task, ['assign']);
    if (assigned) return assigned.to;
    throw new Refusal('invalid', `Nobody has written about ${task} yet, so say who gets this with --to.`);
  };

  commands.write('message.send', {
    run({ to, text, task, corr }, { caller }) {
      const { id, seq } = bus.send({ type: 'say', from: caller.name, to, text, task, corr });
      return { id, seq, ...bus.receipts.heldBack({ seq }) };
    },
    after: waitForReceipts,
  });

  for (const type of ['report', 'clarify', 'answer', 'verify'] as const) {
    commands.write(`message.${type}`, {
      run({ task, to, corr, text }, { caller }) {
        const from = caller.name;
        const latest = bus.latest(task, ANSWERS[type], from === HUMAN ? undefined : from);
        const implied =
          type === 'answer' && to && latest && !to.some((name) => config.findAgent(name)?.name === latest.from)
            ? undefined
            : latest;
        const answered = corr ? getMessage(store, corr) : implied;
        const recipients = to?.length ? to : defaultRecipients(type, from, task, answered);
        const { id, seq } = bus.send({ type, from, to: recipients, text, task, corr: answered?.id });
        return { id, seq };
      },
      after: waitForReceipts,
    });
  }
}
