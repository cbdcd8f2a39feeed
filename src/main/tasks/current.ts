import type { TaskRecord } from '../../shared/task';
import type { Board } from './board';

/** An agent can have several tasks in Doing, as when one is sent back. Its edits count for the one it last turned to. */
export function currentOf({ records }: Board, agent: string): TaskRecord | undefined {
  return records
    .withStatus('doing', undefined, agent)
    .filter(({ runtime, kind }) => runtime === 'terminal' && kind === 'work')
    .sort((a, b) => b.takenUp - a.takenUp)[0];
}

export function followCurrent({ store, records }: Board): void {
  const turn = (agent: string | null, id: string | null, seq: number): void => {
    const task = id ? records.find(id) : undefined;
    if (task?.status === 'doing' && task.owner === agent) records.patch(task.id, { takenUp: seq });
  };
  store.within('task.moved', ({ data, seq }) => data.from === 'todo' && turn(data.agent, data.task, seq));
  store.within('message.delivered', ({ data, seq }) => turn(data.agent, data.task, seq));
  store.within('lock.requested', ({ actor, data, seq }) => turn(actor, data.task, seq));
  store.within('task.updated', ({ actor, data, seq }) => turn(actor, data.task, seq));
}
