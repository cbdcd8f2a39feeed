import { mkdir } from 'node:fs/promises';
import { isOpen, type Run } from '../../shared/api/runs';
import { messageOf } from '../../shared/refusal';
import type { ToolGate } from '../agents/engines/engine';
import { conclude } from './conclude';
import { noteFound, shortfallOf } from './deliverables';
import { interrupt, isAgentRun } from './follow-tasks';
import { isBackground } from './ledger';
import { keepShort, scrub } from './log-file';
import type { Ending, Job, Parts } from './parts';
import { runAcp } from './runtimes/acp';
import { gateFor } from './runtimes/agent-run';
import { runHeadless } from './runtimes/headless';
import { endShell, runShell } from './runtimes/shell';

interface Kept {
  task: string;
  job: Job;
  over: AbortController;
  /** Resolves once the hub has let go of it. */
  gone: Promise<void>;
}

/** Brings the processes in line with the stored runs: it starts, adopts and ends them. */
export function keepRuns(parts: Parts): void {
  const { store, ledger, tasks, agents, commands, life, log } = parts;
  const kept = new Map<string, Kept>();
  const leaving = (task?: string): Promise<void>[] =>
    [...kept.values()].flatMap((one) => (one.over.signal.aborted && one.task === (task ?? one.task) ? one.gone : []));

  const perform = async (job: Job): Promise<Ending> => {
    await mkdir(job.dir, { recursive: true });
    keepShort(parts, job);
    const { run, denied } = job;
    await noteFound(parts, run);
    const ending = await (run.runtime === 'acp' ? runAcp : isAgentRun(run) ? runHeadless : runShell)(parts, job);
    if (ending.error || ending.exitCode) return ending;
    const denial = denied.size > 0 && `It was denied the use of ${[...denied].join(', ')}.`;
    return { ...ending, error: denial || (await shortfallOf(parts, run.id)) };
  };

  const see = async (job: Job, earlier: Promise<void>[]): Promise<void> => {
    const { id } = job.run;
    await Promise.all(earlier);
    if (isOpen(ledger.get(id))) {
      const ending = await perform(job).catch((error: unknown) => ({ exitCode: null, error: messageOf(error) }));
      if (!job.signal.aborted) await store.write(() => conclude(parts, id, ending));
    }
    const run = ledger.get(id);
    if (isOpen(run)) return;
    if (!isAgentRun(run)) {
      await endShell(parts, run);
      await scrub(job.log);
    }
    await store.write(() => ledger.bury(id));
  };

  const keep = (run: Run): void => {
    const { id, task } = run;
    if (!isBackground(run) || kept.has(id) || !life.url || life.stopping.aborted) return;
    if (isOpen(run) && isAgentRun(run) && (agents.halted || tasks.get(task).flags.paused)) return;
    const over = new AbortController();
    const job: Job = {
      run,
      dir: ledger.dirOf(id),
      log: run.log ?? '',
      signal: AbortSignal.any([over.signal, life.stopping]),
      denied: new Set(),
      began: (facts) =>
        store.write(() => {
          if (ledger.patch(id, facts).state !== 'waiting') return;
          const started = ledger.start(id);
          tasks.begin(task, `run ${id} started`);
          // What came while it was starting found nothing to interrupt yet.
          const why = agents.halted ? 'Stop all' : tasks.get(task).flags.paused;
          if (why) interrupt(parts, started, why);
        }),
    };
    // Two runs of one task never work in its files together.
    const gone = see(job, leaving(task)).finally(() => kept.delete(id));
    if (!isOpen(run)) over.abort();
    kept.set(id, { task, job, over, gone: gone.catch((error: unknown) => log.error(`keeping ${id}`, error)) });
  };
  const keepAll = (): void => ledger.live().forEach(keep);

  store.after('run.opened', ({ data }) => data.runtime === 'terminal' || keep(ledger.get(data.run)));
  store.after('run.ended', ({ data }) => {
    kept.get(data.run)?.over.abort();
    if (data.runtime !== 'terminal') keep(ledger.get(data.run));
  });
  store.after('task.flagged', ({ data }) => data.flag === 'paused' && keepAll());
  store.after('team.resumed', keepAll);
  life.onStart(keepAll);
  life.onStop(() => Promise.all([...kept.values()].map(({ gone }) => gone)));

  agents.gateRunsWith((run): ToolGate | undefined => {
    const one = kept.get(run);
    return one && !one.job.signal.aborted ? gateFor(parts, one.job) : undefined;
  });
  // Whoever cancels a task is answered once its processes are gone.
  commands.beforeAnswer((name) => (['task.update', 'task.fail'].includes(name) ? Promise.all(leaving()) : undefined));
}
