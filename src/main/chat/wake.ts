import type { AskState } from '../../shared/api/chat';
import { cut, paragraphs } from '../../shared/text';
import type { Ask } from './asks';
import { type Room, speaksByTurns } from './room';

const CONTEXT_POSTS = 20;
const CONTEXT_CHARS_A_POST = 2000;
const UNFINISHED: readonly AskState[] = ['queued', 'sent', 'paused', 'thinking'];

const HOW_TO_ANSWER =
  'This is the group chat. Your last words of this turn are posted there as your answer. Write @name only to hand work to that agent.';

function mailFor(room: Room, ask: Ask, text: string): string {
  const { posts, asks } = room;
  const unseen = posts
    .unseen(ask.agent, asks.lastSent(ask.agent)?.seen ?? 0, CONTEXT_POSTS)
    .filter(({ seq }) => seq !== ask.post)
    .map((post) => `${post.sender}: ${cut(post.text, CONTEXT_CHARS_A_POST).replaceAll('\n', '\n  ')}`);
  const later = asks.where({ post: ask.post, state: 'held' }).filter(({ step }) => step > ask.step);
  return paragraphs(
    text,
    unseen.length > 0 && `Also said in the chat, and new to you:\n${unseen.join('\n')}`,
    ask.step > 0 && 'The steps before yours are over. Do your own part now.',
    later.length > 0 &&
      `Do only your own part. Next come ${later.map(({ agent }) => agent).join(', ')}, once you answer.`,
    speaksByTurns(room, ask.agent) && HOW_TO_ANSWER,
  );
}

/** Puts the ask in its agent's mail. The ask learns that mail's id from the event, as it does when mail is sent again. */
export function send(room: Room, ask: Ask): void {
  const { bus, posts, asks, config } = room;
  const post = posts.get(ask.post);
  if (!config.findAgent(ask.agent)) {
    asks.update(ask, { state: 'skipped' });
    return;
  }
  const text = mailFor(room, ask, post.text);
  asks.update(ask, { seen: posts.cursor });
  bus.send({ type: 'chat', from: post.sender, to: [ask.agent], text, body: { post: post.seq, ask: ask.id } });
}

export function skip({ asks, bus }: Room, ask: Ask, why: string): void {
  if (ask.message) bus.receipts.withdraw(ask.agent, [ask.message], why);
  asks.update(ask, { state: 'skipped', seen: null });
}

function rivalsOf({ asks }: Room, ask: Ask): Ask[] {
  return ask.pool === null ? [] : asks.where({ post: ask.post, pool: ask.pool }).filter(({ id }) => id !== ask.id);
}

/** The ask is this agent's now, and the rest of its pool skip it. */
export function claim(room: Room, ask: Ask): void {
  for (const rival of rivalsOf(room, ask)) {
    if (rival.state === 'queued' || rival.state === 'sent') skip(room, rival, `taken by ${ask.agent}`);
  }
}

function isFree({ states, bus }: Room, agent: string): boolean {
  return states.get(agent) === 'idle' && bus.receipts.counts(agent).stored === 0;
}

/** Gives the agent the oldest open call that it is a candidate for, if it is free. */
export function takeQueued(room: Room, agent: string): void {
  const ask = isFree(room, agent) ? room.asks.first({ state: 'queued', agent }) : undefined;
  if (!ask) return;
  claim(room, ask);
  send(room, ask);
}

/** Nobody can tell when a manual agent is free, so each is offered a pool's post, and the first to read it has it. */
export function release(room: Room, released: Ask[]): void {
  const { asks, config } = room;
  for (const ask of released) asks.update(ask, { state: 'queued' });
  for (const ask of released) if (ask.pool === null) send(room, ask);
  for (const ask of released) if (ask.pool !== null) takeQueued(room, ask.agent);
  for (const { id, agent } of released) {
    const waiting = config.findAgent(agent)?.engine === 'manual' && asks.first({ id, state: 'queued' });
    if (waiting) send(room, waiting);
  }
  // A step whose agents have all left the team is over at once.
  if (released[0]) advance(room, released[0].root);
}

/** Offers a failed ask to the rest of its pool. */
export function passOn(room: Room, failed: Ask): void {
  const others = rivalsOf(room, failed).filter(({ state }) => state === 'skipped');
  if (others.length > 0 && failed.message) room.bus.receipts.withdraw(failed.agent, [failed.message], 'passed on');
  release(room, others);
}

export function nextStep({ asks }: Room, root: number): Ask[] {
  const held = asks.where({ root, state: 'held' });
  return held.filter(({ step }) => step === held[0]?.step);
}

/** Begins the next step once nothing of the earlier ones is under way, hand-overs between agents included. */
export function advance(room: Room, root: number): void {
  if (!UNFINISHED.some((state) => room.asks.first({ root, state }))) release(room, nextStep(room, root));
}
