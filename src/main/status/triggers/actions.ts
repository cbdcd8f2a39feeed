import type { Trigger } from '../../../shared/contract';
import { HUB, sameName } from '../../../shared/names';
import type { Bus } from '../../bus';
import type { Core } from '../../core/core';
import { isHalted } from '../../core/halted';
import { explain } from '../../core/violation';
import type { ContractInForce } from '../contract/in-force';
import { rulesFor, writeDenial } from '../contract/roles';
import { commandDenial, editDenial } from '../contract/tools';
import { parsePattern } from '../field-path';
import type { Guard } from '../guard';
import { type Causes, CHECKS, type Chain } from './causes';

/** A role to wake or the checks to run, for a trigger that has fired. */
interface Action {
  trigger: string;
  /** A role, or `CHECKS`. */
  actor: string;
  chain: Chain;
}

const PENDING = 'trigger.pending';
const KIND = 'pending_action';
const keyOf = ({ trigger, actor }: Action): string => `pending:${trigger}:${actor.trim()}`;

/** Wakes roles and starts checks. What nobody may do yet is reported, kept, and done once somebody may. */
export class Actions {
  constructor(
    private readonly core: Core,
    private readonly bus: Bus,
    private readonly contract: ContractInForce,
    private readonly guard: Guard,
    private readonly causes: Causes,
  ) {
    const { store, attention } = core;
    const retryLater = (): void => store.record('retrying actions', () => this.retry());
    store.after('config.changed', retryLater);
    store.after('team.resumed', retryLater);
    store.within('session.began', () => store.meta.set(PENDING, []));
    attention.onAnswer(KIND, ({ key }) => this.forget(key));
  }

  /** A write. */
  take(trigger: Trigger, chain: Chain): void {
    for (const actor of [...trigger.wake, ...(trigger.run ? [CHECKS] : [])]) {
      this.attempt(trigger, { trigger: trigger.name, actor, chain });
    }
  }

  /** A write: looks again at what was pending. */
  retry(): void {
    for (const action of this.pending) {
      const trigger = this.contract.current.triggers.find(({ name }) => name === action.trigger);
      const isAsked = trigger && (action.actor === CHECKS ? trigger.run : trigger.wake.includes(action.actor));
      if (isAsked && (!trigger.when || this.guard.holds(trigger.when))) this.attempt(trigger, action);
      else this.forget(keyOf(action));
    }
  }

  private get pending(): Action[] {
    return this.core.store.meta.get<Action[]>(PENDING) ?? [];
  }

  private forget(key: string): void {
    const rest = this.pending.filter((action) => keyOf(action) !== key);
    this.core.store.meta.set(PENDING, rest);
    this.core.attention.clear(key);
  }

  private agentsOf(role: string): string[] {
    return this.core.config.agents.filter((agent) => sameName(agent.role, role)).map(({ name }) => name);
  }

  private attempt(trigger: Trigger, action: Action): void {
    const { store, attention } = this.core;
    const { actor, chain } = action;
    const key = keyOf(action);
    const obstacle = actor === CHECKS ? this.obstacleToChecks() : this.obstacleTo(actor, trigger);
    if (obstacle) {
      const title = `Nobody may do what the trigger ${trigger.name} asks`;
      attention.raise({ key, kind: KIND, title, detail: obstacle, actions: ['dismiss'] });
      if (this.pending.some((other) => keyOf(other) === key)) return;
      store.meta.set(PENDING, [...this.pending, action]);
      store.emit('violation.recorded', { agent: HUB, kind: KIND, detail: `${title}. ${obstacle}` });
      return;
    }
    this.forget(key);
    const woken = actor === CHECKS ? [CHECKS] : this.agentsOf(actor);
    for (const name of woken) this.causes.note(name, chain);
    if (actor === CHECKS) store.emit('check.requested', { reason: `trigger ${trigger.name}` });
    else this.bus.send({ type: 'notice', from: HUB, to: woken, text: `[${trigger.name}] ${trigger.say}` });
  }

  private obstacleToChecks(): string | undefined {
    const { config } = this.core;
    if (isHalted(this.core)) return 'Stop all is in force. The checks run after `team resume`.';
    if (Object.keys(config.current.checks).length === 0) {
      return 'team.yaml has no checks. Add one, such as `checks: { test: { run: npm test } }`, and run `team reload`.';
    }
    return config.untrusted.length > 0 ? 'The commands in team.yaml are not trusted yet. Run `team trust`.' : undefined;
  }

  private obstacleTo(role: string, { needs }: Trigger): string | undefined {
    if (this.agentsOf(role).length === 0) return `No agent has the role ${role}. Add one to team.yaml.`;
    const standing = this.guard.standingOf(rulesFor(this.contract.current, role));
    const denial = [
      ...(needs?.write ?? []).map((field) => writeDenial(standing.rules, standing.holds, parsePattern(field), field)),
      ...(needs?.edit ?? []).map((path) => editDenial(standing, path)),
      ...(needs?.commands ?? []).map((phrase) => commandDenial(standing, phrase.split(/\s+/))),
    ].find(Boolean);
    return denial && explain(denial);
  }
}
