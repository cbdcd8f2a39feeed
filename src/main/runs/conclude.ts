import { isOpen, type Run } from '../../shared/api/runs';
import { Refusal } from '../../shared/refusal';
import { interrupt } from './follow-tasks';
import type { Ending, Parts } from './parts';

/** A write: records how a run ended, and closes its task accordingly. One that has ended already stays as it is. */
export function conclude(parts: Parts, id: string, ending: Ending): Run {
  const { ledger, tasks, store } = parts;
  const run = ledger.get(id);
  if (!isOpen(run)) return run;
  if (ending.rateLimited && run.agent) {
    store.emit('agent.rate_limited', { agent: run.agent });
    if (!isOpen(ledger.get(id))) return ledger.get(id);
    if (tasks.get(run.task).flags.paused) {
      interrupt(parts, run, 'its quota is used up');
      return ledger.get(id);
    }
  }
  const { exitCode, text = '', at: endedAt } = ending;
  const fail = (why: string): Run => {
    const result = [why, text === why ? '' : text].filter(Boolean).join('\n');
    const ended = ledger.close(id, { state: 'failed', exitCode, endedAt, result });
    tasks.fail(run.task, result);
    return ended;
  };
  const error = ending.error ?? (exitCode === 0 ? undefined : `Ended with exit code ${exitCode}.`);
  if (error) return fail(error);
  try {
    return store.savepoint(() => {
      const result = run.report || text;
      const ended = ledger.close(id, { state: 'succeeded', exitCode, endedAt, result: result || null });
      tasks.finish(run.task, { text: result });
      return ended;
    });
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || run.bound) throw refusal;
    return fail(refusal.message);
  }
}
