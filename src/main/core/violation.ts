import type { Events } from '../../shared/api';
import { Refusal } from '../../shared/refusal';
import type { Store } from '../store/store';

type Violation = Events['violation.recorded'];

export const explain = ({ detail, allowed }: Pick<Violation, 'detail' | 'allowed'>): string =>
  allowed ? `${detail} ${allowed}` : detail;

/** The refusal of a write that breaks a rule. The write is undone, and its violation stays on record. */
export function forbidden(store: Store, violation: Violation): Refusal {
  return new Refusal('forbidden', explain(violation), { keep: () => store.emit('violation.recorded', violation) });
}

/** Records the violation of a tool call, and gives the reason to deny it with. */
export async function deny(store: Store, violation: Violation): Promise<string> {
  await store.write(() => store.emit('violation.recorded', violation), { name: violation.agent });
  return explain(violation);
}
