import { MINUTE_MS } from '../../shared/days';
import type { Owned, Parts } from './parts';

/** Time is put down at least this often, so a longer gap is a machine that slept, and a crash loses little. */
export const MAX_SPAN_MS: number = 5 * MINUTE_MS;

interface Span {
  agent: string;
  task: string | undefined;
  /** A background run, and no live conversation. */
  isRun: boolean;
}

/** Counts turns and working time, whatever woke the agent, and knows which task each turn is for. */
export class Turns {
  /** What runs now, since `countedAt`. */
  spans: Span[] = [];
  private countedAt = 0;
  /** By agent: the task of its latest turn, and whether that is another's work that it was asked to judge. */
  private readonly subjects = new Map<string, { task: string | undefined; judging: boolean }>();

  constructor(private readonly parts: Parts) {
    const { store, bus, ledger } = parts;
    store.within('agent.turn_started', ({ data: { agent, messages } }) => {
      const mail = messages.flatMap((id) => bus.find(id) ?? []).filter(({ task }) => task);
      const judged = mail.findLast(({ type }) => type === 'review' || type === 'verify');
      this.subjects.set(agent, { task: (judged ?? mail.at(-1))?.task ?? undefined, judging: judged !== undefined });
    });
    // Counted at its end, so that the last turn that a cap allows runs in full.
    store.within('agent.turn_ended', ({ data }) => ledger.add(data.agent, this.taskOf(data.agent), { turns: 1 }));
  }

  /** It stays the same after the task was reported done, until the next turn. */
  taskOf(agent: string): string | undefined {
    const subject = this.subjects.get(agent) ?? { task: undefined, judging: false };
    if (!subject.judging) subject.task = this.parts.tasks.currentOf(agent)?.id ?? subject.task;
    this.subjects.set(agent, subject);
    return subject.task;
  }

  /** A write: puts down the time that has passed. */
  countTime(): void {
    const { clock, ledger, store } = this.parts;
    const { countedAt, spans } = this;
    store.ifUndone(() => Object.assign(this, { countedAt, spans }));
    const now = clock.now();
    const ms = Math.min(now - countedAt, MAX_SPAN_MS);
    this.countedAt = now;
    if (ms > 0) for (const { agent, task } of spans) ledger.add(agent, task, { ms });
  }

  /** A write, after `countTime`: notes what runs from now on. A run that is over was one turn. */
  follow(working: Iterable<string>, sent: readonly Owned[]): void {
    const { agents, ledger, tasks } = this.parts;
    const runs = sent.filter(({ id, status }) => status === 'doing' && !tasks.get(id).flags.paused && !agents.halted);
    for (const { agent, task, isRun } of this.spans) {
      if (isRun && !runs.some(({ id }) => id === task)) ledger.add(agent, task, { turns: 1 });
    }
    this.spans = [
      ...[...working].map((agent) => ({ agent, task: this.taskOf(agent), isRun: false })),
      ...runs.map(({ owner, id }) => ({ agent: owner, task: id, isRun: true })),
    ];
  }
}
