import type { Events } from '../../shared/api';
import type { Store } from '../store/store';

/** A write. A CLI's record is read again after a resume, so a figure is passed on only the first time. */
export function reportUsage(store: Store, usage: Events['agent.usage_reported']): void {
  const { changes } = store.sql('INSERT OR IGNORE INTO agent_usage_keys VALUES (?)').run(usage.key);
  if (changes > 0) store.emit('agent.usage_reported', usage);
}
