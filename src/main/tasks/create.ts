import type { Details } from '../../shared/api/task-fields';
import { sameName } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { hasEnded, type TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { parseDeadline } from './deadline';
import { ownerNamed } from './routing';

export interface Draft extends Details {
  /** By default the next of T1, T2, …. */
  id?: string;
  title: string;
  /** An agent or a role. */
  owner?: string;
  parent?: string;
  kind?: TaskRecord['kind'];
}

/** The way from one of these tasks to the goal. A parent waits for its subtasks as it does for its dependencies. */
function pathTo({ records }: Board, goal: string, starts: readonly string[]): string[] | undefined {
  const cameFrom = new Map<string, string | undefined>(starts.map((id) => [id, undefined]));
  for (const id of cameFrom.keys()) {
    if (sameName(id, goal)) {
      const path: string[] = [];
      for (let at: string | undefined = id; at; at = cameFrom.get(at)) path.push(at);
      return path.reverse();
    }
    for (const next of [...records.get(id).dependencies, ...records.subtasksOf(id).map((task) => task.id)]) {
      if (!cameFrom.has(next)) cameFrom.set(next, id);
    }
  }
  return undefined;
}

function refuseCycle(board: Board, id: string, dependencies: readonly string[]): void {
  const path = pathTo(board, id, dependencies);
  if (!path) return;
  throw new Refusal('invalid', `That makes a cycle: ${[id, ...path].join(' → ')}. Drop one of these dependencies.`);
}

/** The given details as they are stored. An empty text clears a field. */
function stored(
  { records, locks, clock }: Board,
  given: Details & { title?: string },
  cwd?: string,
): Partial<TaskRecord> {
  const { title, brief, priority, files, dependencies, uses, successCriteria, deadline, model } = given;
  const changes: Partial<TaskRecord> = {
    title,
    brief,
    priority,
    files: files && [...new Set(files.map((pattern) => locks.normalize(pattern, cwd)))],
    dependencies: dependencies && [...new Set(dependencies.map((id) => records.get(id).id))],
    uses: uses && [...new Set(uses)],
    successCriteria: successCriteria === '' ? null : successCriteria,
    model: model === '' ? null : model,
    deadline: deadline === '' ? null : deadline && parseDeadline(deadline, clock.now()),
  };
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
}

/** A write: puts a task in To do. Relative paths start at `cwd`. */
export function create(board: Board, draft: Draft, cwd?: string): TaskRecord {
  const { records, store, clock } = board;
  if (draft.id && records.find(draft.id)) throw new Refusal('conflict', `There is a task ${draft.id} already.`);
  const parent = draft.parent === undefined ? undefined : records.get(draft.parent);
  if (parent && (hasEnded(parent.status) || parent.status === 'review')) {
    throw new Refusal('conflict', `${parent.id} is ${parent.status}, so it takes no more subtasks.`);
  }
  const id = draft.id ?? records.nextId();
  if (draft.dependencies?.some((other) => sameName(other, id))) {
    throw new Refusal('invalid', `That makes a cycle: ${id} → ${id}. A task cannot depend on itself.`);
  }
  const task = records.put({
    id,
    title: draft.title,
    brief: '',
    status: 'todo',
    owner: draft.owner ? ownerNamed(board, draft.owner) : null,
    files: [],
    dependencies: [],
    percent: 0,
    step: null,
    successCriteria: null,
    deadline: null,
    priority: parent?.priority ?? 'normal',
    parent: parent?.id ?? null,
    uses: [],
    changes: [],
    kind: draft.kind ?? 'work',
    runtime: 'terminal',
    command: null,
    model: null,
    route: null,
    dispatch: null,
    assigner: null,
    assignment: null,
    feedback: null,
    flags: {},
    note: null,
    reported: false,
    unchecked: false,
    conclusion: null,
    outputs: [],
    createdAt: clock.now(),
    startedAt: null,
    endedAt: null,
    activeAt: clock.now(),
    takenUp: 0,
    ...stored(board, draft, cwd),
  });
  // Only its parent leads to a new task, so without one it closes no cycle.
  if (parent) refuseCycle(board, id, task.dependencies);
  store.emit('task.created', { task: id, agent: task.owner, title: task.title });
  records.log(id, parent ? `Created as part of ${parent.id}` : 'Created');
  return task;
}

/** A write: changes what describes a task. One that is under way takes the locks for any new files at once. */
export function edit(board: Board, id: string, given: Details & { title?: string }, cwd?: string): TaskRecord {
  const { records, locks } = board;
  const before = records.get(id);
  const changes = stored(board, given, cwd);
  if (Object.keys(changes).length === 0) return before;
  if (changes.dependencies) refuseCycle(board, before.id, changes.dependencies);
  if (changes.deadline !== undefined) changes.flags = { ...before.flags, overdue: undefined };
  if (changes.files?.length && before.dispatch === 'sent' && before.owner) {
    locks.acquire({ task: before.id, agent: before.owner, patterns: changes.files, cause: 'assign' });
  }
  return records.update(id, changes);
}
