import type { Parsed } from '../../shared/api';
import type { MessageType } from '../../shared/api/bus';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { wrongDirection } from '../bus/direction';
import { forbidden } from '../core/violation';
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

const TERMS = ['title', 'brief', 'successCriteria', 'dependencies', 'deadline'] as const;

/** Work is judged by its terms, so a member cannot rewrite those that it was given. Nor can an agent lift a pause. */
export function requireEditable(board: Board, task: TaskRecord, caller: string, fields: Parsed<'task.update'>): void {
  if (fields.paused !== undefined && caller !== HUMAN) {
    throw new Refusal('forbidden', 'Only the person pauses or resumes a task. Use --blocked for what holds you up.');
  }
  // Who reviews it follows from whose work it is, so an author could otherwise become its own reviewer.
  if (fields.owner !== undefined && task.status === 'review' && caller !== HUMAN) {
    throw new Refusal('forbidden', `${task.id} is in review, so only the person may change its owner.`);
  }
  const term = TERMS.find((name) => fields[name] !== undefined);
  if (!term || directs(board, caller) || (task.owner === caller && task.assigner === null && task.dispatch === null))
    return;
  throw new Refusal(
    'forbidden',
    `${caller} cannot change the ${term} of ${task.id}. Ask with: team clarify --task ${task.id} --text …`,
  );
}

/** The bus's rule, applied before any message exists, since a queued task sends its own only later. */
export function requireDirection({ config, store }: Board, type: MessageType, caller: string, task?: string): void {
  const wrong = wrongDirection(config, type, caller, config.coordinator);
  if (wrong) throw forbidden(store, { agent: caller, task, kind: 'direction', ...wrong });
}
