import type { Message } from '../../shared/api/bus';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Caller } from '../core/identity';
import { waitFor } from '../store/wait-for';
import { getMessage, type MessageRow, toMessage } from './messages';
import type { Receipts } from './receipts';
import { recipientNamed } from './send';

const FOLLOW_PAGE = 500;

/** Reading and acknowledging mail, and listing it for the person. */
export function serveInbox(core: Core, receipts: Receipts): void {
  const { commands, config, store } = core;

  /** The person stands in for a `manual` agent. Their look at any other inbox changes nothing. */
  const speaksFor = (caller: Caller, agent: string): boolean =>
    caller.name === agent || (caller.kind === 'person' && config.findAgent(agent)?.engine === 'manual');

  const ownerOf = (caller: Caller, named: string | undefined): string => {
    const agent = named === undefined ? caller.name : recipientNamed(config, named);
    if (agent !== caller.name && caller.kind !== 'person') {
      throw new Refusal(
        'forbidden',
        `You are ${caller.name}, and that mail is ${agent}'s. Leave out --agent for your own.`,
      );
    }
    return agent;
  };

  const read = (caller: Caller, agent: string, limit: number, afterSeq = 0): Message[] => {
    const mail = [
      ...receipts.inState(agent, 'delivered', limit, afterSeq),
      ...receipts.inState(agent, 'stored', limit, afterSeq),
    ]
      .sort((a, b) => a.seq - b.seq)
      .slice(0, limit)
      .map(({ attempts: _attempts, ...message }) => message);
    // A background run is not the conversation that this mail is for.
    if (speaksFor(caller, agent) && !caller.run)
      receipts.markDelivered(
        agent,
        mail.map(({ id }) => id),
        'read from the inbox',
      );
    return mail;
  };

  commands.write('message.inbox', {
    run: ({ agent, limit }, { caller }) => read(caller, ownerOf(caller, agent), limit),
    async after(first, input, { caller, signal, stream }) {
      if (!input.follow || !stream) return first;
      const agent = ownerOf(caller, input.agent);
      let cursor = 0;
      for (let mail = first; ; mail = await store.write(() => read(caller, agent, FOLLOW_PAGE, cursor), caller)) {
        if (mail.length > 0) stream(mail);
        cursor = mail.at(-1)?.seq ?? cursor;
        const look = () =>
          receipts.inState(agent, 'stored', 1, cursor)[0] ?? receipts.inState(agent, 'delivered', 1, cursor)[0];
        await waitFor(core, { on: ['message.stored'], signal, look });
      }
    },
  });

  commands.write('message.ack', ({ messages, agent: named }, { caller }) => {
    for (const id of messages) {
      const { to } = getMessage(store, id);
      const mine =
        named === undefined && !to.includes(caller.name)
          ? to.filter((agent) => speaksFor(caller, agent))
          : [ownerOf(caller, named)];
      const [agent] = mine;
      if (mine.length > 1)
        throw new Refusal('invalid', `${id} went to ${mine.join(' and ')}. Say for whom with --agent.`);
      if (!agent || !to.includes(agent) || !speaksFor(caller, agent)) {
        const hint = caller.name === HUMAN ? ' Use --from to act as one.' : '';
        throw new Refusal('forbidden', `Only a recipient of ${id} (${to.join(', ')}) can acknowledge it.${hint}`);
      }
      receipts.markProcessed(agent, [id], 'acknowledged');
    }
    return { processed: messages };
  });

  commands.read('message.list', ({ task, agent, state, limit }) => {
    const recipients = agent
      ? [recipientNamed(config, agent)]
      : store.sql<string>('SELECT agent FROM mailboxes').pluck().all();
    const states = state ? [state] : ['stored', 'delivered', 'processed', 'failed', 'withdrawn'];
    const newest = store.sql<MessageRow>(
      'SELECT m.* FROM receipts r JOIN messages m USING (seq) WHERE r.agent = ? AND r.state = ? ORDER BY r.seq DESC LIMIT ?',
    );
    const rows = task
      ? store.sql<MessageRow>('SELECT * FROM messages WHERE task = ? ORDER BY seq DESC LIMIT ?').all(task, limit)
      : recipients.flatMap((recipient) => states.flatMap((one) => newest.all(recipient, one, limit)));
    return [...new Map(rows.map((row) => [row.seq, row])).values()]
      .sort((a, b) => b.seq - a.seq)
      .slice(0, limit)
      .map((row) => ({ ...toMessage(row), receipts: receipts.of(row) }))
      .filter((message) =>
        message.receipts.some((r) => recipients.includes(r.agent) && (!state || (r.state === state && !r.withdrawn))),
      );
  });
}
