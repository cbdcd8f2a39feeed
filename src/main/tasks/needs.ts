import type { AttentionItem } from '../../shared/api/attention';
import type { Runtime, TaskRecord } from '../../shared/task';
import type { Board } from './board';

/** The entries that name only an agent, and stop its work in a runtime. */
const STOP_OWNER: Partial<Record<Runtime, string[]>> = {
  terminal: ['permission', 'dialog', 'agent_down', 'turn_failed'],
  acp: ['permission'],
};

/** The entries of Needs you that a task cannot go on without. */
export function needsOf({ attention }: Board, task: TaskRecord): AttentionItem[] {
  const { id, owner, status, dispatch, runtime, flags } = task;
  const isWithOwner = dispatch === 'sent' && status !== 'review';
  return attention.list().filter((item) => {
    if (item.kind === 'mail') return item.task === id && item.data?.type === 'clarify';
    if (item.kind === 'task_late') return item.task === id && flags.stalled;
    if (item.kind === 'mail_failed') return item.data?.message === task.assignment;
    if (item.task) return item.task === id;
    if (item.kind === 'cap') return flags.paused;
    return isWithOwner && item.agent === owner && STOP_OWNER[runtime]?.includes(item.kind);
  });
}
