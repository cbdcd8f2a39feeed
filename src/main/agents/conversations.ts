import type { Store } from '../store/store';
import type { Conversation, Launch } from './engines/engine';

/** A conversation belongs to one CLI and one folder. */
const placeOf = ({ agent, cwd }: Launch): string => `${agent.engine} ${cwd}`;

export function findConversation(store: Store, launch: Launch): Conversation | undefined {
  const text = store
    .sql<string>('SELECT conversation FROM agent_conversations WHERE agent = ? AND place = ?')
    .pluck()
    .get(launch.agent.name, placeOf(launch));
  return text === undefined ? undefined : JSON.parse(text);
}

/** A write. */
export function saveConversation(store: Store, launch: Launch, conversation: Conversation): void {
  store
    .sql('INSERT OR REPLACE INTO agent_conversations VALUES (?, ?, ?)')
    .run(launch.agent.name, placeOf(launch), JSON.stringify(conversation));
}

/** A write: forgets one agent's conversation, or everyone's. */
export function forgetConversations(store: Store, agent?: string): void {
  store.sql('DELETE FROM agent_conversations WHERE agent = coalesce(?, agent)').run(agent ?? null);
}
