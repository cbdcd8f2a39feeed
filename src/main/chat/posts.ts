import type { Parsed } from '../../shared/api';
import type { ChatNote } from '../../shared/api/chat';
import { HUB, HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';

const PLACEHOLDER = '…';
const TRIGRAM_CHARS = 3;

export interface Post {
  seq: number;
  id: string;
  cursor: number;
  at: number;
  sender: string;
  text: string;
  pending: number;
  /** A `ChatNote` as JSON. */
  note: string | null;
  task: string | null;
}

/** Null is a placeholder. */
export type Content = string | ChatNote | null;

type Query = Omit<Parsed<'chat.history'>, 'follow'>;

function wordsOf(sender: string, { kind, detail }: ChatNote): string {
  return {
    silent: `${sender} read this and wrote no answer.`,
    failed: `${sender} could not answer: ${detail}`,
    exited: `${sender} stopped before it answered.`,
    quota: `${sender} reached its usage limit before it answered.`,
    restarted: `The hub restarted before ${sender} answered.`,
    timeout: `${sender} has not answered after ${detail} minutes.`,
    unknown: `Nobody here is called ${detail}, so nobody was woken.`,
    star: `In a star team members reach only the coordinator and the person, so ${detail} was not woken.`,
    paused: `Paused: ${detail} kept answering each other and moved no task, file or status field.`,
  }[kind];
}

/** The room's messages. `write`, `setId` and `setTask` are writes. */
export class Posts {
  constructor(private readonly core: Core) {}

  get cursor(): number {
    return this.core.store.sql<number>('SELECT coalesce(max(cursor), 0) FROM chat_posts').pluck().get() ?? 0;
  }

  get last(): number {
    return this.core.store.sql<number>('SELECT coalesce(max(seq), 0) FROM chat_posts').pluck().get() ?? 0;
  }

  get(seq: number): Post {
    const post = this.core.store.sql<Post>('SELECT * FROM chat_posts WHERE seq = ?').get(seq);
    if (!post) throw new Refusal('not_found', `The chat has no message #${seq}. \`team chat --history\` lists them.`);
    return post;
  }

  /** Adds a post, or replaces the one at `place`, which keeps its id and seq. */
  write(sender: string, content: Content, place?: number | null): Post {
    const { store, clock } = this.core;
    const seq = place ?? this.last + 1;
    const note = typeof content === 'string' ? null : content;
    const text = typeof content === 'string' ? content : note ? wordsOf(sender, note) : PLACEHOLDER;
    store
      .sql(
        `INSERT INTO chat_posts (seq, id, cursor, at, sender, text, pending, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (seq) DO UPDATE SET (cursor, at, text, pending, note) =
           (excluded.cursor, excluded.at, excluded.text, excluded.pending, excluded.note)`,
      )
      .run(
        seq,
        `c${seq}`,
        this.cursor + 1,
        clock.now(),
        sender,
        text,
        +(content === null),
        note && JSON.stringify(note),
      );
    store.emit('chat.posted', { post: seq, from: sender });
    return this.get(seq);
  }

  setId(seq: number, id: string): void {
    this.core.store.sql('UPDATE chat_posts SET id = ? WHERE seq = ?').run(id, seq);
  }

  setTask(seq: number, task: string): void {
    this.core.store.sql('UPDATE chat_posts SET task = ? WHERE seq = ?').run(task, seq);
  }

  /** What a reader may see, oldest first. With no starting point it gives the newest. */
  list(reader: string, { limit, after, before, cursor, search }: Query): Post[] {
    const indexed = search !== undefined && [...search].length >= TRIGRAM_CHARS;
    const place = indexed ? 'chat_search.rowid' : 'seq';
    const fromStart = after !== undefined || cursor !== undefined;
    const conditions = [
      this.visibleTo(reader),
      after !== undefined && `${place} > @after`,
      before !== undefined && `${place} < @before`,
      cursor !== undefined && 'cursor > @cursor AND NOT pending',
      search !== undefined && (indexed ? 'chat_search MATCH @phrase' : 'instr(lower(chat_posts.text), lower(@search))'),
    ];
    const posts = this.core.store
      .sql<Post>(
        `SELECT chat_posts.* FROM ${indexed ? 'chat_search JOIN chat_posts ON seq = chat_search.rowid' : 'chat_posts'}
         WHERE ${conditions.filter(Boolean).join(' AND ')}
         ORDER BY ${cursor === undefined ? place : 'cursor'} ${fromStart ? 'ASC' : 'DESC'} LIMIT @limit`,
      )
      .all({
        ...this.names(reader),
        limit,
        after,
        before,
        cursor,
        search,
        phrase: `"${search?.replaceAll('"', '""')}"`,
      });
    return fromStart ? posts : posts.reverse();
  }

  /** The newest words of others since a cursor, oldest first. */
  unseen(reader: string, cursor: number, limit: number): Post[] {
    return this.core.store
      .sql<Post>(
        `SELECT * FROM chat_posts WHERE cursor > @cursor AND NOT pending AND sender != @reader
           AND (note IS NULL OR @reader = '${HUMAN}') AND ${this.visibleTo(reader)}
         ORDER BY cursor DESC LIMIT @limit`,
      )
      .all({ ...this.names(reader), cursor, limit })
      .reverse();
  }

  private names(reader: string): Record<string, string> {
    return { reader, coordinator: this.core.config.coordinator };
  }

  /** In a star team a member does not hear the other members. */
  private visibleTo(reader: string): string {
    const { current, coordinator } = this.core.config;
    const hearsAll = current.topology === 'open' || reader === HUMAN || reader === coordinator;
    return hearsAll ? 'TRUE' : `sender IN (@reader, @coordinator, '${HUMAN}', '${HUB}')`;
  }
}
