import type { MessageType } from '../../shared/api/bus';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { wrongDirection } from '../bus/direction';
import type { Board } from './board';

/** The person and the coordinator direct the work. */
export function directs({ config }: Board, caller: string): boolean {
  return caller === HUMAN || caller === config.coordinator;
}

/** Also what turns away the late result of an owner who was replaced. The person may speak for any owner. */
export function requireOwner({ id, owner }: TaskRecord, caller: string, deed: string): void {
  if (caller === HUMAN || caller === owner) return;
  throw new Refusal(
    'forbidden',
    owner
      ? `${id} belongs to ${owner}, so ${caller} cannot ${deed}. If it was yours, it has been given away: stop work on it.`
      : `${id} has no owner, so ${caller} cannot ${deed}. Take it first: team task claim ${id}`,
  );
}

/** The bus's rule, applied before any message exists, since a queued task sends its own only later. */
export function requireDirection({ config, store }: Board, type: MessageType, caller: string, task?: string): void {
  const wrong = wrongDirection(config, type, caller, config.coordinator);
  if (!wrong) return;
  const keep = (): number => store.emit('violation.recorded', { agent: caller, task, kind: 'direction', ...wrong });
  throw new Refusal('forbidden', `${wrong.detail} ${wrong.allowed}`, { keep });
}
