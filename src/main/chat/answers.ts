import type { Events } from '../../shared/api';
import type { AskState, ChatNote } from '../../shared/api/chat';
import { MINUTE_MS } from '../../shared/days';
import { MAX_TEXT_CHARS } from '../../shared/limits';
import { addressOf } from './address';
import type { Ask } from './asks';
import type { Post } from './posts';
import { publish } from './publish';
import { type Room, speaksByTurns } from './room';
import { advance, claim, passOn } from './wake';

function thinkingOf({ asks }: Room, agent: string): Ask[] {
  return asks.where({ state: 'thinking', agent });
}

function placeholderIn({ posts }: Room, asks: Ask[]): number | undefined {
  return asks.find(({ answer }) => answer && posts.get(answer).pending)?.answer ?? undefined;
}

/** Ends asks, and begins the steps that waited for them. */
export function finish(room: Room, done: Ask[], state: AskState = 'answered'): void {
  for (const ask of done) room.asks.update(ask, { state });
  for (const root of new Set(done.map(({ root }) => root))) advance(room, root);
}

/** Ends asks that got no answer, and says why in its place. Words that the agent did post are left standing. */
export function giveUp(room: Room, open: Ask[], note: ChatNote): void {
  const { posts, asks } = room;
  for (const ask of open) {
    const standing = ask.answer === null ? undefined : posts.get(ask.answer);
    const answer = standing && !standing.pending ? standing : posts.write(ask.agent, note, ask.answer);
    asks.update(ask, { state: 'failed', answer: answer.seq });
    if (note.kind === 'silent') finish(room, [ask], answer.note ? 'silent' : 'answered');
    else passOn(room, ask);
  }
}

function watchForSilence(room: Room, id: number): void {
  const { clock, config, store, states, asks } = room;
  const minutes = config.current.chat.answer_minutes;
  const expire = (): void => {
    const ask = asks.first({ id, state: 'thinking' });
    if (!ask) return;
    const state = states.get(ask.agent);
    if (state === 'working' || state === 'needs_you') watchForSilence(room, id);
    else giveUp(room, [ask], { kind: 'timeout', detail: String(minutes) });
  };
  clock.after(minutes * MINUTE_MS, () => store.record('ending a wait for an answer', expire));
}

/** The agent has really begun. The mail that one turn takes shares a placeholder, since the turn gives one answer. */
export function begin(room: Room, agent: string, messages: readonly string[]): void {
  const { asks, posts, store } = room;
  for (const ask of messages.flatMap((message) => asks.where({ message, agent }))) {
    if (ask.state !== 'sent') continue;
    const shared = speaksByTurns(room, agent) ? placeholderIn(room, thinkingOf(room, agent)) : undefined;
    asks.update(ask, { state: 'thinking', answer: shared ?? posts.write(agent, null).seq });
    claim(room, ask);
    store.afterCommit(() => watchForSilence(room, ask.id));
  }
}

/** The agent takes up a turn that was cut short, so what that turn owed is awaited again, in its old place. */
export function carryOn(room: Room, agent: string): void {
  const { asks, posts, bus, store } = room;
  const unfinished = bus.receipts.inState(agent, 'delivered', -1);
  for (const ask of unfinished.flatMap(({ id }) => asks.where({ message: id, agent, state: 'failed' }))) {
    const place = ask.answer !== null && posts.get(ask.answer).note ? ask.answer : null;
    const answer = placeholderIn(room, thinkingOf(room, agent)) ?? posts.write(agent, null, place).seq;
    asks.update(ask, { state: 'thinking', answer });
    store.afterCommit(() => watchForSilence(room, ask.id));
  }
}

/** An answer that comes soon after the hub gave up on it, or after a bare acknowledgement, still takes its place. */
function lateAsk({ asks, posts, clock, config }: Room, agent: string): Ask | undefined {
  const ask = asks.lastSent(agent);
  const standing = ask?.answer ? posts.get(ask.answer) : undefined;
  const recent = standing && clock.now() - standing.at < config.current.chat.answer_minutes * MINUTE_MS;
  return recent && standing.note ? ask : undefined;
}

/** A write: what someone says with `team chat`, which is also their answer if one is awaited. */
export function say(room: Room, from: string, text: string, corr?: string): Post {
  const { asks, posts, bus } = room;
  if (corr) begin(room, from, [corr]);
  if (speaksByTurns(room, from)) {
    // The ask stays open until the turn ends, since these may be only first words.
    const answering = thinkingOf(room, from);
    return publish(room, { from, text, answering, place: placeholderIn(room, answering) });
  }
  const ask = corr
    ? asks.first({ message: corr, agent: from })
    : (asks.first({ state: 'thinking', agent: from }) ?? lateAsk(room, from));
  const standing = ask?.answer ? posts.get(ask.answer) : undefined;
  const answering = ask ? [ask] : [];
  const post = publish(room, {
    from,
    text,
    answering,
    place: standing?.pending || standing?.note ? standing.seq : null,
  });
  finish(room, answering);
  if (ask?.message) bus.receipts.markProcessed(from, [ask.message], 'answered in the chat');
  return post;
}

export function endTurn(room: Room, { agent: from, messages, error, ...turn }: Events['agent.turn_ended']): void {
  const { asks, config } = room;
  begin(room, from, messages);
  const answering = thinkingOf(room, from);
  if (answering.length === 0) return;
  const text = speaksByTurns(room, from) ? turn.text.trim().slice(0, MAX_TEXT_CHARS) : '';
  if (error || !text) {
    giveUp(room, answering, error ? { kind: 'failed', detail: error } : { kind: 'silent' });
    return;
  }
  const place = placeholderIn(room, answering);
  const address = addressOf(config, from, text);
  if (!place) {
    // It has posted already. Its last words add something only if they hand work to an agent not yet called on.
    const since = Math.max(...answering.map(({ id }) => id));
    const called = answering.flatMap(({ root }) => asks.where({ root })).filter(({ id }) => id > since);
    const woken = called.filter(({ state }) => state !== 'held').map(({ agent }) => agent);
    address.calls = address.calls.filter(({ agents }) => !agents.some((agent) => woken.includes(agent)));
  }
  if (place || address.calls.length > 0) publish(room, { from, text, answering, place, address });
  finish(room, answering);
}

export function interrupt(room: Room, agent: string, note: ChatNote): void {
  giveUp(room, thinkingOf(room, agent), note);
}
