import { Refusal } from '../../shared/refusal';
import { hasEnded, type LogEntry, PRIORITIES, type TaskRecord, type TaskStatus } from '../../shared/task';
import { cut } from '../../shared/text';
import type { Core } from '../core/core';

const ALL = -1;
const MAX_LOG_ENTRY_CHARS = 4000;

/** The tables of tasks. It stores what it is given, and holds no rules. */
export class Records {
  constructor(private readonly core: Core) {}

  find(id: string): TaskRecord | undefined {
    return this.select('id = ?', id)[0];
  }

  get(id: string): TaskRecord {
    const task = this.find(id);
    if (task) return task;
    throw new Refusal('not_found', `There is no task "${id}". \`team task list\` shows the tasks.`);
  }

  /** Open tasks by priority and then age; ended ones latest first. */
  withStatus(status: TaskStatus, limit = ALL, owner?: string): TaskRecord[] {
    return owner === undefined
      ? this.select('status = ? ORDER BY rank, n LIMIT ?', status, limit)
      : this.select('owner = ? AND status = ? ORDER BY rank, n LIMIT ?', owner, status, limit);
  }

  /** The ids of the tasks that pass a filter, in the order of `withStatus`. */
  matching(status: TaskStatus, match: { search?: string; owner?: string; priority?: string }): string[] {
    return this.core.store
      .sql<string>(
        `SELECT id FROM tasks WHERE status = @status AND instr(words, @search) AND priority = coalesce(@priority, priority)
           AND (@owner IS NULL OR owner = @owner) ORDER BY rank, n`,
      )
      .pluck()
      .all({ status, search: fold(match.search ?? ''), owner: match.owner ?? null, priority: match.priority ?? null });
  }

  open(): TaskRecord[] {
    return this.select(`status IN ('todo', 'doing', 'review') ORDER BY n`);
  }

  queued(): TaskRecord[] {
    return this.select(`dispatch = 'queued' ORDER BY rank, n`);
  }

  sentTo(agent: string): TaskRecord[] {
    return this.select(`dispatch = 'sent' AND owner = ?`, agent);
  }

  /** Work that has been handed to a model: a headless or ACP run, or the terminal of one of these agents. */
  withModels(agents: readonly string[]): TaskRecord[] {
    const inTerminals = agents.flatMap((agent) => [
      ...this.withStatus('doing', undefined, agent),
      ...this.sentTo(agent).filter(({ status }) => status === 'todo'),
    ]);
    return [
      ...inTerminals.filter(({ runtime }) => runtime === 'terminal'),
      ...this.select(`dispatch = 'sent' AND record ->> 'runtime' IN ('headless', 'acp') AND status != 'review'`),
    ];
  }

  hasOpenFrom(assigner: string): boolean {
    return this.select(`dispatch IS NOT NULL AND record ->> 'assigner' = ? LIMIT 1`, assigner).length > 0;
  }

  subtasksOf(id: string): TaskRecord[] {
    return this.select('parent = ? ORDER BY n', id);
  }

  /** Open tasks whose deadline is no later than a time. */
  dueBy(time: number): TaskRecord[] {
    return this.select('due <= ? ORDER BY due', time);
  }

  nextDeadlineAfter(time: number): number | undefined {
    return this.core.store.sql<number>('SELECT due FROM tasks WHERE due > ? ORDER BY due LIMIT 1').pluck().get(time);
  }

  counts(): Record<TaskStatus, number> {
    return Object.fromEntries(
      this.core.store.sql<[TaskStatus, number]>('SELECT * FROM task_counts').raw().all(),
    ) as Record<TaskStatus, number>;
  }

  nextId(): string {
    const { meta } = this.core.store;
    let number = (meta.get<number>('last_task') ?? 0) + 1;
    while (this.find(`T${number}`)) number++;
    meta.set('last_task', number);
    return `T${number}`;
  }

  put(task: TaskRecord): TaskRecord {
    const { id, title, status, owner, dispatch, parent, priority } = task;
    const ended = hasEnded(status);
    const rank = ended ? -(task.endedAt ?? 0) : PRIORITIES.indexOf(priority);
    const due = task.deadline && !ended ? Date.parse(task.deadline) : null;
    this.core.store
      .sql(
        `INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET status = excluded.status,
           owner = excluded.owner, dispatch = excluded.dispatch, rank = excluded.rank, due = excluded.due,
           priority = excluded.priority, words = excluded.words, record = excluded.record`,
      )
      .run(id, status, owner, dispatch, parent, rank, due, priority, fold(`${id} ${title}`), JSON.stringify(task));
    return task;
  }

  /** Listeners change tasks too, so a change starts from the stored record and never from a copy in hand. */
  patch(id: string, changes: Partial<TaskRecord>): TaskRecord {
    return this.put({ ...this.get(id), ...changes });
  }

  /** A `patch` that views hear of. */
  update(id: string, changes: Partial<TaskRecord>): TaskRecord {
    const task = this.patch(id, changes);
    this.core.store.emit('task.updated', { task: task.id, fields: Object.keys(changes) });
    return task;
  }

  log(id: string, entry: string): void {
    const { store, clock } = this.core;
    const [task, text] = [this.get(id).id, cut(entry, MAX_LOG_ENTRY_CHARS)];
    store.sql('INSERT INTO task_logs VALUES (?, ?, ?, ?)').run(task, clock.now(), store.actor.name, text);
    store.emit('task.logged', { task, text });
  }

  /** The latest entries, oldest first. */
  logsOf(id: string, limit: number): LogEntry[] {
    return this.core.store
      .sql<LogEntry>('SELECT at, by, text FROM task_logs WHERE task = ? ORDER BY rowid DESC LIMIT ?')
      .all(id, limit)
      .reverse();
  }

  private select(where: string, ...values: unknown[]): TaskRecord[] {
    return this.core.store
      .sql<string>(`SELECT record FROM tasks WHERE ${where}`)
      .pluck()
      .all(...values)
      .map((record) => JSON.parse(record));
  }
}

/** For comparing texts without regard to letter case or full-width forms. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}
