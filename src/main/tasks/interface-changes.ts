import type { Output } from '../../shared/api';
import { sameName } from '../../shared/names';
import type { InterfaceChange, TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { describeChange } from './briefing';
import { sendBack } from './dispatch';

const spelled = (name: string): string => name.trim().replace(/\s+/g, ' ');

/** Those that use the interface or depend on the source; if there are none, all that are being worked on. */
function affectedBy({ records }: Board, change: Omit<InterfaceChange, 'message'>): TaskRecord[] {
  const others = records.open().filter(({ id, kind }) => id !== change.source && kind === 'work');
  const uses = (task: TaskRecord): boolean =>
    task.uses.some((name) => sameName(spelled(name), spelled(change.interface)));
  const declared = others.filter((task) => uses(task) || task.dependencies.includes(change.source));
  return declared.length > 0 ? declared : others.filter(({ status }) => status === 'doing');
}

/** A write: tells each affected task's owner, and keeps the task from finishing until that owner acknowledges. */
export function notify(board: Board, from: string, change: Omit<InterfaceChange, 'message'>): Output<'task.notify'> {
  const { records, bus, config } = board;
  const tasks = affectedBy(board, change).filter(({ owner, command }) => owner !== from && !command);
  const to = [...new Set(tasks.flatMap(({ owner }) => (owner && config.findAgent(owner) ? owner : [])))];
  const ids = tasks.map(({ id }) => id);
  const described = describeChange(change);
  const text = `${described}\nIt affects ${ids.join(', ') || 'no other task'}. Acknowledge this message, and allow for the change before you report done.`;
  const body = { interface: change.interface, changeType: change.changeType, tasks: ids };
  const { id, seq } = bus.send({ type: 'notify', from, to, task: change.source, text, body });
  records.log(change.source, described);
  for (const task of tasks) {
    records.update(task.id, { changes: [...task.changes, { ...change, message: task.owner ? id : null }] });
    records.log(task.id, described);
    if (task.status === 'review') sendBack(board, task.id, described);
  }
  return { id, seq, to, tasks: ids };
}

export function followAcknowledgements({ store, records, bus }: Board): void {
  for (const type of ['message.processed', 'message.withdrawn'] as const) {
    store.within(type, ({ data }) => {
      if (data.type !== 'notify') return;
      for (const id of (bus.find(data.message)?.body?.tasks ?? []) as string[]) {
        const { owner, changes } = records.get(id);
        const left = changes.filter(({ message }) => message !== data.message);
        if (owner !== data.agent || left.length === changes.length) continue;
        records.update(id, { changes: left });
        records.log(id, `The interface change was ${type === 'message.processed' ? 'acknowledged' : 'dismissed'}`);
      }
    });
  }
}
