import type { Runtime, Task, TaskFlag, TaskRecord, TaskStatus } from '../../shared/task';
import type { Core } from '../core/core';
import { PatternIndex } from '../locks/pattern-index';
import { begin, followAssignments, openFor } from './assignments';
import type { Below, Board } from './board';
import { briefing } from './briefing';
import { create, type Draft, edit } from './create';
import { currentOf, followCurrent } from './current';
import { type DispatchOptions, dispatch, reassign, sendBack } from './dispatch';
import { keepHeartbeat, noteActivity } from './heartbeat';
import { followAcknowledgements } from './interface-changes';
import { mirrorBoard } from './mirror';
import { cancel, cancelParts, dropAssignment, flag, type MoveOptions, move } from './move';
import { keepQueueMoving } from './queue';
import { Records } from './records';
import { announceProven, fail, finish, underWay } from './report';
import { keepSchedules } from './schedules';
import { serveBoard } from './serve-board';
import { serveWork } from './serve-work';
import { gatherResults } from './subtasks';
import { type Filter, list, toTask } from './views';

/** A task is named by its id, in any letter case. Whatever changes one is a write, and checks no caller's rights. */
export interface Tasks {
  get(task: string): TaskRecord;
  find(task: string): TaskRecord | undefined;
  /** Open tasks and the latest that ended, oldest first. */
  list(filter?: Filter): TaskRecord[];
  /** The task as commands return it. */
  view(task: string): Task;
  /** What its owner is told to do: the prompt of a run. */
  briefing(task: string): string;
  /** The uncommitted changes to the files that it has locked, as a patch. */
  diffOf(task: string): Promise<string>;
  /** The task in Doing that the agent's own conversation last worked on. */
  currentOf(agent: string): TaskRecord | undefined;
  /** Work that has been handed to a model: a headless or ACP run, or the terminal of one of these agents. */
  withModels(agents: readonly string[]): TaskRecord[];
  /** Keeps the agent's tasks from being marked stalled. It needs no write around it. */
  noteActivity(agent: string): void;
  create(draft: Draft): TaskRecord;
  /** A card, already in Doing, for work that began with no task. */
  openFor(agent: string, title: string): TaskRecord;
  /** Moves it to Doing, once a run has been given its briefing. */
  begin(task: string, reason: string): TaskRecord;
  /** Moves it to Doing for a run that was started elsewhere. It refuses where a report would be refused. */
  adopt(task: string, runtime: Runtime): TaskRecord;
  describe(task: string, details: { brief: string }): TaskRecord;
  /** Ends it, and tells an owner who is at work on it to stop. */
  cancel(task: string, reason: string): TaskRecord;
  /** Cancels its open subtasks, as cancelling it does. */
  cancelParts(task: string): void;
  log(task: string, text: string): void;
  move(task: string, status: TaskStatus, options?: MoveOptions): TaskRecord;
  flag(task: string, flag: TaskFlag, reason: string | null): void;
  /** What `team why` and the card say, until the task next moves. */
  setWaiting(task: string, text: string | null): void;
  dispatch(task: string, options?: DispatchOptions): TaskRecord;
  reassign(task: string, agent: string): TaskRecord;
  /** Reassigns it to an agent of another vendor, which is told `note` and works with its own model. */
  handOver(task: string, agent: string, note: string): TaskRecord;
  sendBack(task: string, text: string, options?: { model?: string }): TaskRecord;
  /** What `team done` does. It refuses while subtasks are open or an interface change is unacknowledged. */
  finish(task: string, report?: { text?: string }): TaskRecord;
  fail(task: string, reason: string): TaskRecord;
}

export function createTasks(core: Core, { bus, locks, git, status }: Below): Tasks {
  const records = new Records(core);
  const board: Board = { ...core, bus, locks, git, status, records };
  serveBoard(board);
  serveWork(board);
  followAssignments(board);
  followCurrent(board);
  followAcknowledgements(board);
  gatherResults(board);
  announceProven(board);
  keepQueueMoving(board);
  keepHeartbeat(board);
  keepSchedules(board);
  mirrorBoard(board);
  return {
    get: (task) => records.get(task),
    find: (task) => records.find(task),
    list: (filter) => list(board, filter),
    view: (task) => toTask(board, records.get(task)),
    briefing: (task) => briefing(board, records.get(task)),
    diffOf(task) {
      const held = PatternIndex.of(locks.heldBy(task).map(({ pattern }) => pattern));
      return git.diff(records.get(task).owner, (path) => held.covering(path) !== undefined);
    },
    withModels: (agents) => records.withModels(agents),
    currentOf: (agent) => currentOf(board, agent),
    noteActivity: (agent) => noteActivity(board, agent),
    create: (draft) => create(board, draft),
    openFor: (agent, title) => openFor(board, agent, title),
    begin: (task, reason) => begin(board, records.get(task), reason),
    adopt(task, runtime) {
      dropAssignment(board, records.patch(task, { runtime }), 'it runs elsewhere');
      return underWay(board, task);
    },
    describe: (task, details) => edit(board, task, details),
    cancel: (task, reason) => cancel(board, task, reason),
    cancelParts: (task) => cancelParts(board, task),
    log: (task, text) => records.log(task, text),
    move: (task, to, options) => move(board, task, to, options),
    flag: (task, name, reason) => flag(board, task, name, reason),
    setWaiting(task, note) {
      if (records.get(task).note !== note) records.update(task, { note });
    },
    dispatch: (task, options) => dispatch(board, task, options),
    reassign: (task, agent) => reassign(board, task, agent),
    handOver: (task, agent, feedback) => reassign(board, records.patch(task, { feedback, model: null }).id, agent),
    sendBack: (task, text, options) => sendBack(board, task, text, options),
    finish: (task, report) => finish(board, task, report),
    fail: (task, reason) => fail(board, task, reason),
  };
}
