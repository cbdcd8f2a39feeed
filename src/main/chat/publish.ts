import { HUB } from '../../shared/names';
import { type Address, addressOf } from './address';
import type { Ask } from './asks';
import type { Post } from './posts';
import type { Room } from './room';
import { nextStep, release } from './wake';

interface Words {
  from: string;
  text: string;
  /** What the sender is answering. */
  answering: Ask[];
  /** The placeholder to replace. */
  place?: number | null;
  /** Whom to wake, where that is not all whom the text names. */
  address?: Address;
}

/** A write: puts words in the room and wakes whom they name. */
export function publish(room: Room, { from, text, answering, place, ...words }: Words): Post {
  const { posts, asks, bus, config } = room;
  const { calls, unknown, barred } = words.address ?? addressOf(config, from, text);
  const post = posts.write(from, text, place);
  const root = (answering.find((ask) => nextStep(room, ask.root).length > 0) ?? answering[0])?.root ?? post.seq;

  // An agent that hands on as the person asked begins the person's next step, and wakes nobody twice or too soon.
  const next = nextStep(room, root);
  const handsOn = next.some(({ agent }) => calls.some(({ agents }) => agents.length === 1 && agents[0] === agent));
  const planned = handsOn ? asks.where({ root, state: 'held' }).map(({ agent }) => agent) : [];
  const made = calls.flatMap(({ step, agents }, index) =>
    agents
      .filter((agent) => !planned.includes(agent))
      .map((agent) => asks.add({ post: post.seq, root, step, agent, pool: agents.length > 1 ? index : null })),
  );
  release(room, [...(handsOn ? next : []), ...made.filter(({ step }) => step === made[0]?.step)]);

  const mail = asks.where({ post: post.seq }).find(({ message }) => message)?.message;
  const id = mail ?? bus.send({ type: 'chat', from, to: [], text, body: { post: post.seq } }).id;
  if (!place) posts.setId(post.seq, id);
  if (barred.length > 0) posts.write(HUB, { kind: 'star', detail: barred.join(', ') });
  if (unknown.length > 0 && calls.length === 0) posts.write(HUB, { kind: 'unknown', detail: unknown.join(', ') });
  return posts.get(post.seq);
}
