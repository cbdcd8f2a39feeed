import type { ChatPost } from '../../shared/api/chat';
import { findTaskIds } from '../../shared/mentions';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';
import { wrongDirection } from '../bus/direction';
import { getMessage } from '../bus/messages';
import { forbidden } from '../core/violation';
import { waitFor } from '../store/wait-for';
import type { Tasks } from '../tasks';
import { addressOf } from './address';
import { say } from './answers';
import type { Ask } from './asks';
import type { Post } from './posts';
import type { Room } from './room';
import { send } from './wake';

const MAX_COUNTED_UNREAD = 100;
const MAX_LINKS = 100;
const FOLLOW_PAGE = 500;
const TITLE_CHARS = 80;

/** A post that fell on deaf ears would look sent, so what cannot be delivered is refused, and nothing is stored. */
function checkAddress({ config, store }: Room, from: string, text: string): void {
  const { unknown, barred } = addressOf(config, from, text);
  if (unknown.length > 0) {
    const names = config.agents.map(({ name }) => `@${name}`).join(', ');
    throw new Refusal(
      'not_found',
      `Nobody here is called ${unknown.join(' or ')}. Mention ${names}, a role, @all or @each, or put the word in backticks.`,
    );
  }
  const wrong = barred[0] && wrongDirection(config, 'chat', from, barred[0]);
  if (wrong) throw forbidden(store, { agent: from, kind: 'direction', ...wrong });
}

export function serveChat(room: Room, tasks: Tasks): void {
  const { commands, store, posts, asks, bus, config } = room;

  /** A post that passed on to another agent is that agent's to answer. */
  const failedAt = (answer: number): Ask[] => asks.where({ answer, state: 'failed' }).filter(isStillOwed);
  const isStillOwed = ({ post, pool }: Ask): boolean =>
    pool === null || asks.where({ post, pool }).every(({ state }) => state === 'failed');

  const whyOf = ({ state, message }: Ask): string | null => {
    const mail = state === 'sent' && message ? bus.find(message) : undefined;
    return (mail && bus.receipts.of(mail)[0]?.why) ?? null;
  };
  const tasksIn = (text: string): string[] =>
    [...new Set(findTaskIds(text).map(({ name }) => name))].slice(0, MAX_LINKS).filter((id) => tasks.find(id));
  const toView = ({ id, seq, sender, text, at, cursor, pending, note, task }: Post): ChatPost => ({
    id,
    seq,
    from: sender,
    text,
    at,
    cursor,
    pending: pending === 1,
    note: note ? JSON.parse(note) : null,
    retriable: note !== null && failedAt(seq).length > 0,
    task,
    tasks: tasksIn(text),
    receipts: asks.where({ post: seq }).map((ask) => ({ agent: ask.agent, state: ask.state, why: whyOf(ask) })),
  });

  commands.write('chat.send', ({ text, corr }, { caller }) => {
    checkAddress(room, caller.name, text);
    if (corr) getMessage(store, corr);
    const { id, seq } = say(room, caller.name, text, corr);
    const to = [...new Set(asks.where({ post: seq }).map(({ agent }) => agent))];
    const mail = room.bus.find(id);
    return { id, seq, to, ...(mail && room.bus.receipts.heldBack(mail)) };
  });

  commands.read('chat.history', async ({ follow, ...query }, { caller, signal, stream }) => {
    let page = posts.list(caller.name, query);
    if (!follow || !stream) return page.map(toView);
    const fromStart = query.cursor !== undefined;
    let cursor = fromStart ? (page.at(-1)?.cursor ?? query.cursor) : posts.cursor;
    const look = (): Post[] | undefined => {
      const fresh = posts.list(caller.name, { cursor, search: query.search, limit: FOLLOW_PAGE });
      return fresh.length > 0 ? fresh : undefined;
    };
    for (;;) {
      const said = page.filter(({ pending }) => !pending);
      if (said.length > 0) stream(said.map(toView));
      page = await waitFor(room, { on: ['chat.posted'], signal, look });
      cursor = page.at(-1)?.cursor;
    }
  });

  const readUpTo = (): number => store.meta.get<number>('chat.read') ?? 0;
  commands.read('chat.summary', () => {
    const unread = posts.unseen(HUMAN, readUpTo(), MAX_COUNTED_UNREAD);
    const first = posts
      .list(HUMAN, { cursor: readUpTo(), limit: MAX_COUNTED_UNREAD })
      .find(({ sender }) => sender !== HUMAN);
    return { last: posts.last, cursor: posts.cursor, unread: unread.length, firstUnread: first?.seq ?? null };
  });
  commands.write('chat.mark_read', (input) => {
    const cursor = Math.min(input.cursor, posts.cursor);
    if (cursor <= readUpTo()) return null;
    store.meta.set('chat.read', cursor);
    store.emit('chat.read', { cursor });
    return null;
  });

  commands.write('chat.retry', ({ post }) => {
    const { sender } = posts.get(post);
    const failed = failedAt(post);
    if (failed.length === 0) throw new Refusal('conflict', `#${post} is no failed answer, or was already asked again.`);
    const { name: agent } = config.agent(sender);
    for (const ask of failed) {
      if (ask.message) bus.receipts.withdraw(agent, [ask.message], 'asked again');
      send(room, ask);
    }
    return { agent };
  });

  commands.write('chat.make_task', ({ post: seq }) => {
    const { text, sender, pending, note, task: made } = posts.get(seq);
    if (made) return { task: made };
    if (pending || note) throw new Refusal('invalid', `#${seq} holds nobody's words, so it makes no task.`);
    const [first] = asks.where({ post: seq });
    const owner = first?.pool === null && text.includes('@') ? config.findAgent(first.agent)?.name : undefined;
    const title =
      oneLine(text.replace(/^(?:\s*[@＠][\w-]+[\s,，:：]*)+(?=\S)/, ''), TITLE_CHARS) || `#${seq} of ${sender}`;
    const { id: task } = tasks.create({ title, brief: text, owner });
    posts.setTask(seq, task);
    store.emit('chat.task_made', { post: seq, task });
    return { task };
  });
}
