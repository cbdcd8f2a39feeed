import type { AttentionItem } from '../../shared/api/attention';
import { Refusal } from '../../shared/refusal';
import type { Store } from '../store/store';
import type { Clock } from './clock';
import type { Commands } from './commands';

type Answer = (item: AttentionItem, action: string, value: string | undefined) => void;

/** The Needs you list. `raise` and `clear` are writes. */
export interface Attention {
  raise(item: Omit<AttentionItem, 'at'>): void;
  clear(key: string): void;
  list(kind?: string): AttentionItem[];
  /** Acts on the person's answer, in the transaction that clears the entry. A throw leaves the entry there. */
  onAnswer(kind: string, answer: Answer): void;
}

export function createAttention(store: Store, commands: Commands, clock: Clock): Attention {
  const answers = new Map<string, Answer>();
  const find = (key: string): AttentionItem | undefined => {
    if (key === store.disk.trouble?.key) return store.disk.trouble;
    const row = store.sql<{ item: string }>('SELECT item FROM attention WHERE key = ?').get(key);
    return row && JSON.parse(row.item);
  };
  const list = (kind?: string): AttentionItem[] =>
    store
      .sql<{ item: string }>('SELECT item FROM attention WHERE kind = coalesce(?, kind) ORDER BY rowid')
      .all(kind ?? null)
      .map((row) => JSON.parse(row.item));
  const clear = (key: string, action?: string): void => {
    const item = find(key);
    if (!item) return;
    store.sql('DELETE FROM attention WHERE key = ?').run(key);
    store.emit('attention.cleared', { key, action, agent: item.agent, task: item.task });
  };

  commands.read('attention.list', () => (store.disk.trouble ? [store.disk.trouble, ...list()] : list()));
  commands.write('attention.answer', ({ key, action, value }) => {
    const item = find(key);
    if (!item) throw new Refusal('not_found', `Nothing waits under "${key}". \`team needs\` lists what does.`);
    if (!item.actions.includes(action)) {
      throw new Refusal(
        'invalid',
        `"${action}" is no answer to this. Answers: ${item.actions.join(', ') || 'none here'}.`,
      );
    }
    const asked = item.asks?.[action];
    if (asked && !value)
      throw new Refusal('invalid', `"${action}" needs ${asked === 'agent' ? 'an agent' : 'a text'} too.`);
    clear(key, action);
    answers.get(item.kind)?.(item, action, value);
    return { key, action };
  });
  store.within('session.began', () => {
    for (const { key } of list()) clear(key);
  });

  return {
    raise(item) {
      const earlier = find(item.key);
      const text = JSON.stringify({ ...item, at: earlier?.at ?? clock.now() });
      if (earlier && text === JSON.stringify(earlier)) return;
      store
        .sql(
          'INSERT INTO attention VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET kind = excluded.kind, item = excluded.item',
        )
        .run(item.key, item.kind, text);
      store.emit('attention.raised', {
        key: item.key,
        kind: item.kind,
        title: item.title,
        agent: item.agent,
        task: item.task,
      });
    },
    clear,
    list,
    onAnswer: (kind, answer) => void answers.set(kind, answer),
  };
}
