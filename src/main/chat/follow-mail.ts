import type { ReceiptChange } from '../../shared/api/bus';
import { HUMAN } from '../../shared/names';
import { isCarryOn } from '../agents/delivery/carry-on';
import { begin, carryOn, endTurn, giveUp, interrupt, say } from './answers';
import type { Ask } from './asks';
import { HELD_BY_GUARD } from './loop-guard';
import { type Room, speaksByTurns } from './room';
import { skip, takeQueued } from './wake';

/** Moves each ask along with its mail and its agent, so that no placeholder is ever left hanging. */
export function followMail(room: Room): void {
  const { store, asks, bus, config } = room;
  const askOf = ({ type, message, agent }: ReceiptChange): Ask | undefined =>
    type === 'chat' ? asks.first({ message, agent }) : undefined;

  store.within('message.stored', ({ data: { type, message, from, to, body, corr, text } }) => {
    if (type === 'chat' && typeof body?.ask === 'number') {
      asks.update({ id: body.ask }, { state: 'sent', message, agent: to[0], answer: null });
    }
    // `say` is the tool that an agent has at hand, so a reply to the person made with it is the answer too.
    const answers = type === 'say' && corr && to.includes(HUMAN) && asks.first({ message: corr, agent: from });
    if (!answers) return;
    say(room, from, text, corr);
    bus.receipts.markProcessed(HUMAN, [message], 'shown in the chat');
  });
  store.within('message.delivered', ({ data }) => {
    if (data.type === 'chat') begin(room, data.agent, [data.message]);
  });
  store.within('message.processed', ({ data }) => {
    const ask = askOf(data);
    if (ask?.state === 'thinking' && !speaksByTurns(room, ask.agent)) giveUp(room, [ask], { kind: 'silent' });
  });
  store.within('message.failed', ({ data }) => {
    const ask = askOf(data);
    if (ask?.state === 'sent' || ask?.state === 'thinking') giveUp(room, [ask], { kind: 'failed', detail: data.why });
  });
  store.within('message.requeued', ({ data }) => {
    const ask = askOf(data);
    if (ask?.state === 'failed') asks.update(ask, { state: 'sent', answer: null });
  });
  store.within('message.withdrawn', ({ data }) => {
    const ask = askOf(data);
    if (ask?.state === 'thinking') giveUp(room, [ask], { kind: 'failed', detail: data.why });
    if (ask?.state === 'sent')
      asks.update(ask, { state: data.why === HELD_BY_GUARD ? 'paused' : 'skipped', seen: null });
  });

  store.within('agent.turn_started', ({ data: { agent, messages } }) => {
    // Its mail is never proved delivered, so the start of its turn is all there is to go by.
    if (config.findAgent(agent)?.engine === 'command') begin(room, agent, messages);
    else if (messages.some((id) => isCarryOn(bus.find(id)))) carryOn(room, agent);
  });
  store.within('agent.turn_ended', ({ data }) => endTurn(room, data));
  store.within('agent.state_changed', ({ data: { agent, state } }) => {
    if (state === 'idle') takeQueued(room, agent);
    if (state === 'rate_limited') interrupt(room, agent, { kind: 'quota' });
    if (state === 'exited' || state === 'starting') interrupt(room, agent, { kind: 'exited' });
  });

  store.within('session.began', () => {
    for (const state of ['held', 'queued', 'sent', 'paused'] as const) {
      for (const ask of asks.where({ state })) skip(room, ask, 'its session ended');
    }
  });
  store.atOpening(() => giveUp(room, asks.where({ state: 'thinking' }), { kind: 'restarted' }));
}
