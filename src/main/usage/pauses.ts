import { amountOf, type Pause } from '../../shared/api/usage';
import { addDays, dayOf, MINUTE_MS, startOf } from '../../shared/days';
import { isModelRun } from '../../shared/task';
import type { Cancel } from '../core/clock';
import { createFallback } from './fallback';
import { flagTasks, listCaps } from './notices';
import { type Owned, type Parts, underWay } from './parts';
import type { Quotas } from './quotas';
import { MAX_SPAN_MS, type Turns } from './turns';

/** After each of these, something may have to pause or may go on. */
const CAUSES = [
  'usage.recorded',
  'agent.turn_ended',
  'agent.rate_limited',
  'task.dispatched',
  'task.moved',
  'task.reassigned',
  'team.halted',
  'team.resumed',
] as const;
const MIN_TIMER_MS = 1000;

/** Pauses the agents and tasks that a cap or a quota stops, and lets them go on. All of it follows from what is stored. */
export class Pauses {
  private readonly byAgent = new Map<string, Pause | undefined>();
  private working: readonly string[] = [];
  private readonly handOver: (tasks: readonly Owned[]) => void;
  private timer: Cancel | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly turns: Turns,
    private readonly quotas: Quotas,
  ) {
    const { store, agents } = parts;
    this.handOver = createFallback(parts, quotas);
    for (const type of CAUSES) store.within(type, () => this.review());
    store.atOpening(() => this.review());
    store.after('config.changed', () => this.reviewSoon());
    store.within('agent.state_changed', ({ data: { agent, state } }) => {
      const before = this.working;
      this.working = before.filter((name) => name !== agent).concat(state === 'working' ? agent : []);
      store.ifUndone(() => (this.working = before));
      this.review();
    });
    // Mail that was already on its way begins a turn. One that the person types is their own business.
    store.after('agent.turn_started', ({ data: { agent, messages } }) => {
      if (messages.length > 0 && this.of(agent)?.kind === 'cap') agents.interrupt(agent);
    });
  }

  of(agent: string): Pause | undefined {
    return this.byAgent.get(agent);
  }

  /** A write. */
  review(): void {
    const { parts, turns } = this;
    turns.countTime();
    const open = underWay(parts);
    const today = this.capOn(null);
    const capped = open.map(({ id }) => this.capOn(id));
    const paused = open.flatMap((task, index) => {
      const pause = today ?? capped[index] ?? this.quotaOf(task.owner);
      return pause ? { task, pause } : [];
    });
    flagTasks(parts, new Map(paused.map(({ task, pause }) => [task.id, pause.text])));
    for (const { name, engine } of parts.config.agents) {
      const own = paused.find(({ task }) => task.owner === name && !isModelRun(task));
      this.pause(name, engine === 'manual' ? undefined : (today ?? own?.pause ?? this.quotaOf(name)));
    }
    listCaps(parts, [today, ...capped]);
    this.handOver(open);
    turns.follow(this.working, open.filter(isModelRun));
    parts.store.afterCommit(() => this.arm(today !== undefined));
  }

  private reviewSoon(): void {
    const { store } = this.parts;
    store.record('reviewing the caps', () => this.review());
  }

  private capOn(task: string | null): Pause | undefined {
    const [cap] = this.parts.ledger.reached(task ?? undefined);
    if (!cap) return undefined;
    // The words stay the same while use goes on growing, so that they are logged once.
    const amount = amountOf(cap.measure, cap.limit);
    return {
      kind: 'cap',
      task,
      cap,
      text: `${task ? `${task} reached its` : "the team reached today's"} cap of ${amount}`,
    };
  }

  private quotaOf(agent: string): Pause | undefined {
    const until = this.quotas.until(agent);
    if (!until) return undefined;
    const time = new Date(until).toLocaleString('en', {
      weekday: 'short',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    });
    return { kind: 'quota', until, text: `the account is out of quota until ${time}` };
  }

  /** The hold begins inside the write, since mail in the same commit must not get past it. */
  private pause(agent: string, pause: Pause | undefined): void {
    const { store, agents } = this.parts;
    const before = this.of(agent);
    if (!this.quotas.until(agent)) store.afterCommit(() => this.quotas.until(agent) || agents.endRateLimit(agent));
    if (pause?.text === before?.text) return;
    this.hold(agent, pause);
    store.ifUndone(() => this.hold(agent, before));
    store.emit('usage.pause_changed', { agent, why: pause?.text ?? null });
    if (pause?.kind === 'cap' && pause.cap.measure !== 'turns') store.afterCommit(() => agents.interrupt(agent));
  }

  private hold(agent: string, pause: Pause | undefined): void {
    this.byAgent.set(agent, pause);
    this.parts.agents.hold(agent, 'usage', pause?.text ?? null);
  }

  /** One timer: for a quota's reset, for midnight, or for when running work will have used its minutes. */
  private arm(dayIsCapped: boolean): void {
    const { clock, ledger, config } = this.parts;
    const { spans } = this.turns;
    const now = clock.now();
    const times = config.agents.flatMap(({ name }) => this.quotas.until(name) ?? []);
    if (dayIsCapped) times.push(startOf(addDays(dayOf(now), 1)));
    if (spans.length > 0) {
      const caps = [undefined, ...spans.map(({ task }) => task)].flatMap((task) => ledger.caps(task));
      const left = caps.flatMap(({ measure, used, limit }) =>
        measure === 'minutes' && used < limit ? (limit - used) * MINUTE_MS : [],
      );
      times.push(now + Math.min(MAX_SPAN_MS, Math.max(MIN_TIMER_MS, Math.ceil(Math.min(...left) / spans.length))));
    }
    this.timer?.();
    this.timer = times.length > 0 ? clock.at(Math.min(...times), () => this.reviewSoon()) : undefined;
  }
}
