import type { AttentionItem } from '../../shared/api/attention';
import { hasEnded, type Runtime, type TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { waitsOf } from './waits';

/** The entries that name only an agent, and stop its work in a runtime. */
const STOP_AGENT: Partial<Record<Runtime, string[]>> = {
  terminal: ['permission', 'dialog', 'agent_down', 'turn_failed'],
  acp: ['permission'],
};
const MAIL_PAGE = 100;

function owesReview({ bus }: Board, agent: string, id: string): boolean {
  return (['stored', 'delivered'] as const)
    .flatMap((state) => bus.receipts.inState(agent, state, MAIL_PAGE))
    .some(({ type, task }) => type === 'review' && task === id);
}

function stops(board: Board, item: AttentionItem, task: TaskRecord): boolean {
  const { id, owner, status, dispatch, runtime, flags } = task;
  const { kind, agent = '' } = item;
  if (kind === 'mail') return item.task === id && item.data?.type === 'clarify';
  if (kind === 'task_late') return item.task === id && Boolean(flags.stalled);
  if (kind === 'mail_failed') return item.data?.message === task.assignment;
  if (item.task) return item.task === id;
  if (kind === 'cap') return Boolean(flags.paused);
  if (kind === 'trust')
    return status === 'todo' && dispatch === 'sent' && board.config.findAgent(owner ?? '')?.engine !== 'manual';
  if (!STOP_AGENT[status === 'review' ? 'terminal' : runtime]?.includes(kind)) return false;
  return status === 'review' ? owesReview(board, agent, id) : dispatch === 'sent' && agent === owner;
}

/** A task, and the open tasks that it is queued behind, however far ahead. */
function withThoseAhead(board: Board, first: TaskRecord): TaskRecord[] {
  const tasks = new Map([[first.id, first]]);
  for (const task of tasks.values()) {
    for (const { kind, names } of waitsOf(board, task)) {
      const ids = kind === 'lock' ? names.slice(1) : ['dependencies', 'busy', 'subtasks'].includes(kind) ? names : [];
      for (const ahead of ids.flatMap((id) => board.records.find(id) ?? []))
        if (!hasEnded(ahead.status)) tasks.set(ahead.id, ahead);
    }
  }
  return [...tasks.values()];
}

/** The entries of Needs you that a task cannot go on without. */
export function needsOf(board: Board, task: TaskRecord): AttentionItem[] {
  const items = board.attention.list();
  const tasks = items.length > 0 ? withThoseAhead(board, task) : [];
  return items.filter((item) => tasks.some((one) => stops(board, item, one)));
}
