import { type AgentView, MAIL_WAITS, type MailWait } from '../../shared/api/agents';
import type { AgentConfig } from '../../shared/config/team';
import type { Core } from '../core/core';
import { isHalted } from '../core/halted';
import type { Below } from './below';
import { forgetConversations } from './conversations';
import { Courier } from './delivery/courier';
import { Seat } from './seat';
import { Supervisor } from './supervisor';
import type { AskPermission } from './tools/permissions';

const EVERYONE = 'all';
/** The other reasons come with an event of their own. */
const ANNOUNCED: readonly (MailWait | null)[] = ['held', 'draft'];

/** A change to any of this takes a restart. */
const launchText = (agent: AgentConfig): string => JSON.stringify({ ...agent, fallback: undefined });

export interface Member {
  seat: Seat;
  courier: Courier;
  supervisor: Supervisor;
  /** What `agent.mail_held` last said. */
  announced: string | null;
}

/** The running team, kept in step with team.yaml. */
export class Roster {
  private readonly members = new Map<string, Member>();
  /** Reasons by agent, then by whose key. */
  private readonly holds = new Map<string, Map<string, string>>();
  private readonly leaving = new Set<Promise<void>>();

  constructor(
    private readonly core: Core,
    private readonly below: Below,
    private readonly ask: AskPermission,
  ) {
    const { config, store, life } = core;
    for (const agent of config.agents) this.seat(agent);
    life.onStart(() => {
      for (const { supervisor } of this.all) void supervisor.restart();
    });
    life.onStop(() => Promise.all([...this.all.map(({ supervisor }) => supervisor.stop()), ...this.leaving]));
    store.after('config.changed', () => this.followSettings());
    store.within('session.began', () => forgetConversations(store));
    store.after('message.stored', ({ data }) => {
      for (const { seat, supervisor } of data.to.flatMap((agent) => this.find(agent) ?? [])) {
        seat.changed();
        supervisor.wanted();
      }
    });
    for (const type of ['message.requeued', 'message.delivered', 'message.withdrawn'] as const) {
      store.after(type, ({ data }) => this.find(data.agent)?.courier.wake());
    }
    below.bus.receipts.explainWith((agent) => {
      const member = this.find(agent);
      return member ? this.mailOf(member).why : null;
    });
  }

  get all(): Member[] {
    return this.core.config.agents.flatMap(({ name }) => this.find(name) ?? []);
  }

  find(name: string): Member | undefined {
    return this.members.get(name.toLowerCase());
  }

  /** It refuses a name that is not on the team. */
  get(name: string): Member {
    return this.find(name) ?? this.seat(this.core.config.agent(name));
  }

  hold(agent: string, key: string, reason: string | null): void {
    const reasons = this.holds.get(agent.toLowerCase()) ?? new Map<string, string>();
    this.holds.set(agent.toLowerCase(), reasons);
    if (reason === null) reasons.delete(key);
    else reasons.set(key, reason);
    for (const { seat } of this.all) seat.changed();
  }

  heldFor(name: string): MailWait | undefined {
    if (isHalted(this.core)) return 'halted';
    return this.holdOn(name) ? 'held' : undefined;
  }

  viewOf(member: Member): AgentView {
    const { agent, state, live, problem } = member.seat;
    const { name, role, engine, model = null } = agent;
    const task = this.below.tasks.currentOf(name);
    return {
      name,
      role,
      engine,
      model,
      enforces: member.seat.engine.enforces,
      // A program that shows no prompt is known to work only by its task.
      state: live?.driver.blind && task ? 'working' : state,
      pid: live?.terminal.pid ?? null,
      task: task ? { id: task.id, title: task.title, percent: task.percent } : null,
      locks: this.below.locks.heldByAgent(name).map(({ pattern }) => pattern),
      mail: this.mailOf(member),
      problem,
    };
  }

  private holdOn(name: string): string | undefined {
    return [name.toLowerCase(), EVERYONE].flatMap((key) => [...(this.holds.get(key)?.values() ?? [])])[0];
  }

  private mailOf({ seat, courier }: Member): AgentView['mail'] {
    const waiting = this.below.bus.receipts.counts(seat.name).stored;
    if (waiting === 0) return { waiting, wait: null, why: null };
    const { wait } = courier;
    return { waiting, wait, why: (wait === 'held' && this.holdOn(seat.name)) || MAIL_WAITS[wait] };
  }

  private seat(agent: AgentConfig): Member {
    const { core, below } = this;
    const seat = new Seat(core, below.bus, agent, () => this.changed(member));
    const member: Member = {
      seat,
      courier: new Courier(core, below.bus, seat, () => this.heldFor(agent.name)),
      supervisor: new Supervisor(core, below, seat, this.ask),
      announced: null,
    };
    this.members.set(agent.name.toLowerCase(), member);
    return member;
  }

  private changed(member: Member): void {
    const { seat, courier } = member;
    if (!seat.live || this.core.life.stopping.aborted) return;
    courier.wake();
    const mail = this.mailOf(member);
    const why = ANNOUNCED.includes(mail.wait) ? mail.why : null;
    if (why === member.announced) return;
    member.announced = why;
    seat.record(() => this.core.store.emit('agent.mail_held', { agent: seat.name, why }));
  }

  private followSettings(): void {
    const { config, store } = this.core;
    for (const [key, { seat, supervisor }] of this.members) {
      if (config.findAgent(key)) continue;
      this.members.delete(key);
      const stopped = supervisor.stop().then(() => void this.leaving.delete(stopped));
      this.leaving.add(stopped);
      seat.record(() => forgetConversations(store, seat.name));
    }
    for (const agent of config.agents) {
      const known = this.find(agent.name);
      const { seat, supervisor } = known ?? this.seat(agent);
      const same = known && launchText(agent) === launchText(seat.agent);
      if (same && !supervisor.deferred) continue;
      void supervisor.stop();
      seat.agent = agent;
      void supervisor.restart();
    }
  }
}
