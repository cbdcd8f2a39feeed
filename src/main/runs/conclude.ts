import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isOpen, type Run } from '../../shared/api/runs';
import { Refusal } from '../../shared/refusal';
import { covers, isGlob } from '../locks/patterns';
import { interrupt } from './follow-tasks';
import type { Ending, Job, Parts } from './parts';

/** A model can end its turn without an error and without the work. Gives the reason not to take it for done. */
export async function shortfallOf({ tasks, git, ledger }: Parts, job: Job): Promise<string | undefined> {
  if (job.denied.size > 0) return `It was denied the use of ${[...job.denied].join(', ')}.`;
  const { task, agent, cwd, report } = ledger.get(job.run.id);
  const { files, kind, startedAt } = tasks.get(task);
  if (files.length === 0 || kind === 'step') return undefined;
  const changed = await git.changedPaths(agent);
  const isChanged = (pattern: string): boolean => changed.some((path) => covers(pattern, path));
  const onDisk = (path: string) => statSync(join(cwd, path), { throwIfNoEntry: false });
  const named = files.filter((pattern) => !isGlob(pattern));
  const missing = named.filter((path) => !onDisk(path) && !isChanged(path));
  if (missing.length > 0) return `It did not produce ${missing.join(', ')}.`;
  // Git does not see what is written to a file that it ignores.
  const worked = files.some(isChanged) || named.some((path) => (onDisk(path)?.mtimeMs ?? 0) > (startedAt ?? 0));
  return worked || report !== null ? undefined : `It changed nothing in ${files.join(', ')}, and did not report done.`;
}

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
