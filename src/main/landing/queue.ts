import { messageOf, Refusal } from '../../shared/refusal';
import { Serial } from '../core/serial';
import { checkProject, forgetChecks } from './checks';
import { landPending } from './commit';
import { type Outcome, questionKey, settle } from './outcome';
import type { Parts } from './parts';
import { type Attempt, prove } from './prove';
import { dropRequest } from './review';

export interface Queue {
  /** Checks and commits share one worktree and one branch, so they take turns. */
  turns: Serial;
  /** Inside a write: has a task looked at again once that write is on disk. */
  resume(task: string): void;
}

function stuck(error: unknown): Outcome {
  const [title = '', ...rest] = messageOf(error).split(/(?<=\.) (?=[A-Z])|\n/);
  return { kind: 'ask', question: 'stuck', title, detail: rest.join('\n'), actions: ['retry', 'send_back', 'fail'] };
}

/** Takes reported tasks on, one at a time. `prepare` brings up to date what tells their files from others'. */
export function keepQueue(parts: Parts, prepare: (task: string) => Promise<void>): Queue {
  const { store, life, log, attention, tasks, cases } = parts;
  const turns = new Serial();
  const waiting = new Set<string | null>();
  let running: { task: string; stop: AbortController } | undefined;

  const look = async (task: string): Promise<void> => {
    const { attempt, pending } = cases.of(task);
    running = { task, stop: new AbortController() };
    const signal = AbortSignal.any([running.stop.signal, life.stopping]);
    const isOver = (): boolean => signal.aborted || cases.of(task).attempt !== attempt || !cases.of(task).stage;
    const write: Attempt['write'] = (run) =>
      store.write(() => {
        if (isOver()) throw new Error(`${task} is no longer in review`);
        return run(cases.of(task));
      });
    const end = async (outcome: Outcome): Promise<void> => {
      if (!isOver()) await write((now) => settle(parts, now, outcome));
    };
    try {
      if ((pending && (await landPending(parts, task, pending))) || isOver()) return;
      await prepare(task);
      const outcome = await prove(parts, { task, signal, write });
      if (outcome === 'again') enqueue(task);
      else if (outcome) await end(outcome);
    } catch (error) {
      if (!(error instanceof Refusal) && !signal.aborted) log.error(`landing ${task}`, error);
      await end(stuck(error));
    } finally {
      running = undefined;
    }
  };

  /** Null stands for the checks that no task asked for. */
  const enqueue = (task: string | null): void => {
    if (waiting.has(task)) return;
    waiting.add(task);
    const job = async (): Promise<void> => {
      waiting.delete(task);
      if (!life.stopping.aborted) await (task ? look(task) : checkOnRequest());
    };
    log.background(`proving ${task ?? 'the project'}`, turns.run(job));
  };
  const resume = (task: string | null): void => store.afterCommit(() => enqueue(task));

  const checkOnRequest = async (): Promise<void> => {
    const asked = store.meta.get<number>('check.requested');
    await checkProject(parts);
    await store.write(() => store.meta.get('check.requested') === asked && store.meta.set('check.requested', 0));
  };
  store.within('check.requested', ({ seq }) => {
    store.meta.set('check.requested', seq);
    resume(null);
  });

  store.within('task.reported', ({ data: { task, text } }) => {
    forgetChecks(parts, task);
    const fresh = { attempt: cases.of(task).attempt + 1, report: text, work: null, approved: null, waived: false };
    settle(parts, cases.update(task, fresh), { kind: 'wait', stage: 'queued', text: 'In line for its checks.' });
    resume(task);
  });
  store.within('task.moved', ({ data: { task, from } }) => {
    if (from !== 'review' || !cases.of(task).stage) return;
    attention.clear(questionKey(task));
    dropRequest(parts, cases.update(task, { stage: null, question: null }), `${task} is ${tasks.get(task).status}`);
    store.afterCommit(() => running?.task === task && running.stop.abort());
  });
  store.within('task.reassigned', ({ data: { task } }) => {
    if (cases.of(task).stage) resume(task);
  });
  const resumeHeld = (): void => {
    for (const { task, stage, question } of cases.open()) if (stage === 'held' || question === 'files') resume(task);
  };
  store.within('lock.released', resumeHeld);
  store.within('lock.refused', ({ data }) => data.queued && resumeHeld());
  store.within('config.changed', () => {
    for (const { task } of cases.open()) resume(task);
  });

  life.onStart(() => {
    for (const { task } of cases.open()) enqueue(task);
    if (store.meta.get('check.requested')) enqueue(null);
  });
  life.onStop(() => turns.busy);
  return { turns, resume };
}
