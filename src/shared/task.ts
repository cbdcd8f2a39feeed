const OPEN_STATUSES = ['todo', 'doing', 'review'] as const;
export const ENDED_STATUSES = ['done', 'failed', 'cancelled'] as const;
export const STATUSES = [...OPEN_STATUSES, ...ENDED_STATUSES] as const;
/** Most pressing first. */
export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const;
export const RUNTIMES = ['terminal', 'headless', 'acp', 'process', 'tmux'] as const;
export const BOUND_RUNTIMES = ['process', 'tmux', 'headless', 'acp'] as const;
export const CHANGE_TYPES = ['add', 'modify', 'remove'] as const;

export type TaskStatus = (typeof STATUSES)[number];
export type Priority = (typeof PRIORITIES)[number];
export type Runtime = (typeof RUNTIMES)[number];
export type TaskFlag = 'blocked' | 'paused' | 'overdue' | 'stalled';

/** What follows "It is". */
export function statusInWords(status: TaskStatus): string {
  return { todo: 'still to do', doing: 'under way', review: 'in review' }[status as string] ?? status;
}

/** A change of an interface that a task's owner has yet to acknowledge. */
export interface InterfaceChange {
  interface: string;
  changeType: (typeof CHANGE_TYPES)[number];
  /** The task that made the change. */
  source: string;
  text: string;
  /** The message to acknowledge. With none, the change goes out with the assignment. */
  message: string | null;
}

/** A task as it is stored. */
export interface TaskRecord {
  id: string;
  title: string;
  brief: string;
  status: TaskStatus;
  owner: string | null;
  files: string[];
  dependencies: string[];
  percent: number;
  step: string | null;
  successCriteria: string | null;
  /** ISO 8601. */
  deadline: string | null;
  priority: Priority;
  parent: string | null;
  /** The interfaces whose changes it must hear of. */
  uses: string[];
  changes: InterfaceChange[];
  /** A `step` of the planning chain hands in a text, not files, so it is neither checked nor committed. */
  kind: 'work' | 'step';
  runtime: Runtime;
  command: string | null;
  model: string | null;
  /** How the routing table chose the owner. With no rule, nothing matched. */
  route: { rule: number; keyword: string; to: string } | { rule: null } | null;
  /** `queued` until nothing holds it back, then `sent` until it ends. */
  dispatch: 'queued' | 'sent' | null;
  assigner: string | null;
  /** The id of the assign message in force. */
  assignment: string | null;
  /** Why it last came back to its owner. */
  feedback: string | null;
  flags: Partial<Record<TaskFlag, string>>;
  /** What another feature says that the task waits for. */
  note: string | null;
  /** In Review because it was reported done, not because the person put it there. */
  reported: boolean;
  /** Done on the person's word alone. */
  unchecked: boolean;
  /** What dependants are told: the owner's last word, or why it failed. */
  conclusion: string | null;
  outputs: string[];
  createdAt: number;
  startedAt: number | null;
  endedAt: number | null;
  /** The last sign of life from its owner. */
  activeAt: number;
  /** The number of the event at which its owner last turned to it. */
  takenUp: number;
}

/** One thing that a task waits for. `text` says it in English; a view may word `kind` and `names` itself. */
export interface Wait {
  kind: 'dispatch' | 'dependencies' | 'lock' | 'busy' | 'halted' | 'mail' | 'subtasks' | 'interface' | 'flag' | 'note';
  names: string[];
  text: string;
}

export interface Card extends TaskRecord {
  waits: Wait[];
  /** All of `waits` in one line. */
  waiting: string | null;
}

export interface LogEntry {
  at: number;
  by: string;
  text: string;
}

export interface Task extends Card {
  logs: LogEntry[];
}

export type BoardView = Record<TaskStatus, Card[]> & {
  /** Of all tasks, also those past the limit of each list. */
  counts: Record<TaskStatus, number>;
};

export function hasEnded(status: TaskStatus): boolean {
  return (ENDED_STATUSES as readonly string[]).includes(status);
}

/** A shell line in the background, which no model works in. */
export const isShell = (runtime: Runtime): boolean => runtime === 'process' || runtime === 'tmux';

/** A model in a conversation of its own, beside the owner's terminal. */
export const isModelRun = ({ runtime }: { runtime: Runtime }): boolean => runtime === 'headless' || runtime === 'acp';
