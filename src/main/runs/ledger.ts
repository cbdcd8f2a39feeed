import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isOpen, type Run, type RunsEvents, seconds } from '../../shared/api/runs';
import type { TaskRecord } from '../../shared/task';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Tasks } from '../tasks';

const MAX_LISTED = 100;

const about = ({ id, task, agent, runtime }: Run): RunsEvents['run.opened'] => ({ run: id, task, agent, runtime });
const numberOf = (id: string): number => Number(id.slice(1));

/** Whether the hub starts a process for this run, and ends it. */
export const isBackground = ({ runtime, bound }: Run): boolean => runtime !== 'terminal' && !bound;

/** The stored runs. A task has at most one that is open, and that is its latest. Whatever changes one is a write. */
export class Ledger {
  constructor(
    private readonly core: Core,
    private readonly below: { tasks: Tasks; git: Git },
  ) {}

  dirOf(id: string): string {
    return join(this.core.project.dataDir, 'runs', id);
  }

  find(id: string): Run | undefined {
    return this.select('number = ?', numberOf(id))[0];
  }

  get(id: string): Run {
    const run = this.find(id);
    if (!run) throw new Error(`There is no run ${id}.`);
    return run;
  }

  /** Oldest first. */
  of(task: string, limit = MAX_LISTED): Run[] {
    return this.select('task = ? ORDER BY number DESC LIMIT ?', task, limit).reverse();
  }

  openOf(task: string): Run | undefined {
    return this.of(task, 1).find(isOpen);
  }

  live(): Run[] {
    return this.select('live ORDER BY number');
  }

  open({ id: task, owner: agent, runtime, command }: TaskRecord, facts: Partial<Run> = {}): Run {
    const { store } = this.core;
    let number = store.sql<number>('SELECT coalesce(max(number), 0) + 1 FROM runs').pluck().get() ?? 1;
    // A restored database lacks the latest runs, and the exit status in their folders would pass for this one's.
    while (existsSync(this.dirOf(`R${number}`))) number++;
    const id = `R${number}`;
    const hasTile = runtime === 'terminal' && this.core.config.findAgent(agent ?? '')?.engine !== 'manual';
    const run: Run = {
      ...{ id, task, agent, runtime, state: 'waiting', bound: false, cwd: this.below.git.folderOf(agent), command },
      log: runtime === 'terminal' ? null : this.logOf(id),
      attach: hasTile ? `team attach ${agent}` : null,
      ...{ pid: null, ref: null, report: null, exitCode: null, result: null },
      ...{ startedAt: null, endedAt: null, durationMs: null },
      ...facts,
    };
    store.sql('INSERT INTO runs VALUES (?, ?, 1, ?)').run(number, task, JSON.stringify(run));
    store.emit('run.opened', about(run));
    return run;
  }

  patch(id: string, changes: Partial<Run>): Run {
    const run = { ...this.get(id), ...changes };
    this.core.store.sql('UPDATE runs SET record = ? WHERE number = ?').run(JSON.stringify(run), numberOf(id));
    return run;
  }

  start(id: string): Run {
    const run = this.patch(id, { state: 'running', startedAt: this.core.clock.now() });
    this.core.store.emit('run.started', { ...about(run), pid: run.pid });
    return run;
  }

  name(id: string, ref: string): void {
    this.core.store.emit('run.named', { ...about(this.patch(id, { ref })), ref });
  }

  close(id: string, facts: Pick<Run, 'state'> & Partial<Run>): Run {
    const { startedAt } = this.get(id);
    const endedAt = facts.endedAt ?? this.core.clock.now();
    const durationMs = startedAt === null ? null : Math.max(0, endedAt - startedAt);
    const run = this.patch(id, { ...facts, endedAt, durationMs });
    const { state, exitCode } = run;
    if (!isBackground(run)) this.bury(id);
    if (run.runtime !== 'terminal') {
      const exit = exitCode === null ? '' : ` with exit code ${exitCode}`;
      this.below.tasks.log(
        run.task,
        `Run ${id} ${state}${exit}${durationMs === null ? '' : ` after ${seconds(durationMs)}`}`,
      );
    }
    this.core.store.emit('run.ended', { ...about(run), state, exitCode, durationMs });
    return run;
  }

  /** Nothing of it is left to end. */
  bury(id: string): void {
    this.core.store.sql('UPDATE runs SET live = 0 WHERE number = ?').run(numberOf(id));
  }

  private logOf(id: string): string {
    return join(this.dirOf(id), 'output.log');
  }

  private select(where: string, ...values: unknown[]): Run[] {
    const statement = this.core.store.sql<string>(`SELECT record FROM runs WHERE ${where}`).pluck();
    const runs = statement.all(...values).map((record): Run => JSON.parse(record));
    // The project may have moved since a run began.
    return runs.map((run) => (isBackground(run) ? { ...run, log: this.logOf(run.id) } : run));
  }
}
