import type { Message, MessageType } from '../../shared/api/bus';
import { HUB, HUMAN } from '../../shared/names';
import type { Git } from '../git';
import type { Locks } from '../locks';
import { finish } from './answers';
import { Chains } from './chains';
import { followMovement, watchFiles } from './movement';
import type { Room } from './room';

export const HELD_BY_GUARD = 'held, since this talk between agents moves nothing; the person can resume it';
const ALERT = 'chat_loop';
const TALK: readonly MessageType[] = ['chat', 'say'];

/** Pauses agents that keep waking each other and move nothing. Their mail is held, and Resume sends it. */
export function guardLoops(room: Room, below: { git: Git; locks: Locks }): void {
  const { store, config, bus, attention, posts, asks } = room;
  const chains = new Chains(room);
  const keyOf = (chain: string): string => `loop:${chain}`;
  const isPaused = (chain: string): boolean => attention.list(ALERT).some(({ key }) => key === keyOf(chain));
  const heldIn = (chain: string): Message[] => chains.takeHeld(chain).flatMap((id) => bus.find(id) ?? []);

  const resume = (chain: string): void => {
    const agents = chains.agentsIn(chain);
    chains.moved(chain);
    attention.clear(keyOf(chain));
    for (const agent of agents) chains.leave(agent);
    for (const message of heldIn(chain)) {
      const to = message.to.filter((name) => config.findAgent(name));
      if (to.length > 0) bus.send({ ...message, to, corr: null, body: { ...message.body, redirects: message.id } });
    }
    store.emit('chat.resumed', { agents });
  };

  const pause = (chain: string, involved: string[]): void => {
    const agents = [...new Set([...chains.agentsIn(chain), ...involved])];
    const { text } = posts.write(HUB, { kind: 'paused', detail: agents.join(', ') });
    attention.raise({
      key: keyOf(chain),
      kind: ALERT,
      title: text,
      actions: ['resume', 'dismiss'],
      data: { chain, agents, view: 'chat' },
    });
    store.emit('chat.paused', { agents });
  };

  followMovement(room, chains);
  // Files are read after the message is stored, so an edit made just before a pause can still lift it.
  const lookAtFiles = watchFiles(room, below, chains, (chain) =>
    isPaused(chain) ? resume(chain) : chains.moved(chain),
  );

  store.within('message.delivered', ({ data: { type, from, agent, message } }) => {
    if (from === HUMAN) chains.leave(agent);
    else if (TALK.includes(type) && from !== HUB && agent !== HUMAN) chains.enter(agent, message);
  });

  store.within('message.stored', ({ data: { type, from, to, message } }) => {
    const woken = to.filter((name) => name !== HUMAN);
    const place = TALK.includes(type) && from !== HUMAN && woken.length > 0 ? chains.placeOf(from) : undefined;
    if (!place) return;
    const { chain } = place;
    store.afterCommit(() => lookAtFiles(from, chain));
    if (chains.extend(message, { chain, hop: place.hop + 1 }) < config.current.chat.max_hops) return;
    chains.hold(message);
    for (const agent of woken) bus.receipts.withdraw(agent, [message], HELD_BY_GUARD);
    if (!isPaused(chain)) pause(chain, [from, ...woken]);
  });

  attention.onAnswer(ALERT, ({ data }, action) => {
    const chain = String(data?.chain);
    if (action === 'resume') return resume(chain);
    const dropped = heldIn(chain).flatMap(({ id }) => asks.where({ message: id }));
    for (const agent of chains.agentsIn(chain)) chains.leave(agent);
    finish(room, dropped, 'skipped');
  });
  store.within('session.began', () => {
    for (const { name } of config.agents) chains.leave(name);
  });
}
