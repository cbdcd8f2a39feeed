import { CAUSES, type Trigger } from '../../../shared/contract';
import { HUB, sameName } from '../../../shared/names';
import type { Bus } from '../../bus';
import type { Core } from '../../core/core';
import { conditionsLoaded } from '../contract/conditions';
import type { ContractInForce } from '../contract/in-force';
import { parsePath, parsePattern, related } from '../field-path';
import type { Guard } from '../guard';
import { editsOf } from '../tree';
import type { StatusWriter } from '../writer';
import { Actions } from './actions';
import { Causes, CHECKS, type Chain } from './causes';

/** Agents may go round a loop, such as test and mend, this often before the person is asked. */
const MAX_ROUNDS = 5;
const HOLDING = 'trigger.holding';
const CYCLE = 'trigger_cycle';

const hasCause = (trigger: Trigger): boolean => CAUSES.some((cause) => trigger[cause]);

/** Fires the contract's triggers inside the transaction of their cause, so that a crash cannot lose or repeat one. */
export class Triggers {
  private readonly causes: Causes;
  private readonly actions: Actions;
  /** While a trigger sets fields: what led to it, and how often each trigger has fired since the first cause. */
  private cascade: { chain: Chain; fired: Map<string, number> } | undefined;

  constructor(
    private readonly core: Core,
    bus: Bus,
    private readonly contract: ContractInForce,
    private readonly guard: Guard,
    private readonly writer: StatusWriter,
    private readonly agentsWorking: () => boolean,
  ) {
    const { store, attention } = core;
    this.causes = new Causes(core);
    this.actions = new Actions(core, bus, contract, guard, this.causes);

    store.within('status.changed', ({ data }) => {
      if (data.seeded) return;
      const fields = data.fields.map(parsePath);
      const touched = ({ changed }: Trigger): boolean =>
        changed !== undefined && fields.some((field) => related(parsePattern(changed), field));
      this.react(data.agent ? this.causes.of(data.agent) : [], touched);
    });
    store.within('contract.applied', () => this.react([], () => false));
    store.within('shared.changed', ({ data: { name, deleted } }) =>
      this.react(
        this.causeOfFile(name, deleted),
        (trigger) => name === (deleted ? trigger.file_deleted : trigger.file_changed),
      ),
    );
    store.within('check.finished', ({ data: { task, name, passed, coverage, output } }) => {
      const chain = this.causes.of(CHECKS);
      const measured = Object.entries(contract.current.fields).filter(([, rule]) => rule.measured && coverage !== null);
      this.set('a check', chain, Object.fromEntries(measured.map(([path]) => [path, coverage])));
      // A task's check lacks the others' files, so it says nothing of the project as it stands.
      if (task !== null) return;
      const isCaused = (trigger: Trigger): boolean =>
        sameName(name, (passed ? trigger.check_passed : trigger.check_failed) ?? '');
      this.react(chain, isCaused, passed ? undefined : output);
    });
    attention.onAnswer(CYCLE, ({ data }, action) => {
      const trigger = contract.current.triggers.find(({ name }) => name === data?.trigger);
      if (trigger && action === 'resume') this.fire(trigger, []);
    });
  }

  /** A file names no author, so its change is put down to whoever may publish it. Not so a loss while none works. */
  private causeOfFile(name: string, deleted: boolean): Chain {
    if (deleted && !this.agentsWorking()) return [];
    const { agents } = this.core.config;
    const publisher = agents.find((agent) => this.contract.rulesOfAgent(agent.name).publishes.includes(name));
    return publisher ? this.causes.of(publisher.name) : [];
  }

  private react(chain: Chain, isCausedNow: (trigger: Trigger) => unknown, output?: string): void {
    const { store } = this.core;
    const { triggers, conditions } = this.contract.current;
    if (conditions.length > 0 && !conditionsLoaded()) return;
    const holds = ({ when }: Trigger): boolean => !when || this.guard.holds(when);
    const held = store.meta.get<string[]>(HOLDING) ?? [];
    const holding = triggers.filter((trigger) => !hasCause(trigger) && holds(trigger));
    const names = holding.map(({ name }) => name);
    if (names.join() !== held.join()) store.meta.set(HOLDING, names);
    const due = triggers.filter((trigger) =>
      holding.includes(trigger) ? !held.includes(trigger.name) : isCausedNow(trigger) && holds(trigger),
    );
    for (const trigger of due) {
      const say = output && trigger.check_failed ? `${trigger.say}\n\n${output}` : trigger.say;
      this.fire({ ...trigger, say }, this.cascade?.chain ?? chain);
    }
    this.actions.retry();
  }

  private fire(trigger: Trigger, before: Chain): void {
    const { store } = this.core;
    const { name } = trigger;
    const fired = this.cascade?.fired ?? new Map<string, number>();
    const rounds = Math.max(before.filter((link) => link === name).length, fired.get(name) ?? 0);
    if (rounds >= MAX_ROUNDS) {
      this.stop(name, [...before.slice(Math.max(0, before.lastIndexOf(name))), name]);
      return;
    }
    fired.set(name, (fired.get(name) ?? 0) + 1);
    const chain = [...before, name];
    store.emit('trigger.fired', { trigger: name });
    if (trigger.log) store.emit('violation.recorded', { agent: HUB, kind: name, detail: trigger.log });
    this.set(`the trigger ${name}`, chain, trigger.set ?? {}, fired);
    this.logIfRefused(`the trigger ${name}`, () => this.actions.take(trigger, chain));
  }

  private set(who: string, chain: Chain, values: Record<string, unknown>, fired = new Map<string, number>()): void {
    const [edits, outer] = [editsOf(values), this.cascade];
    if (edits.length === 0) return;
    this.cascade = { chain, fired };
    try {
      this.logIfRefused(who, () => this.writer.write({ writer: HUB, edits }));
    } finally {
      this.cascade = outer;
    }
  }

  /** What a trigger cannot do is logged, and never refuses the write that set it off. */
  private logIfRefused(who: string, work: () => void): void {
    const { store } = this.core;
    const refusal = store.unlessRefused(work);
    if (refusal) {
      store.emit('violation.recorded', {
        agent: HUB,
        kind: 'trigger',
        detail: `Refused for ${who}: ${refusal.message}`,
      });
    }
  }

  private stop(trigger: string, cycle: string[]): void {
    const { store, attention } = this.core;
    const key = `cycle:${trigger}`;
    if (attention.list(CYCLE).some((item) => item.key === key)) return;
    const title = `A cycle of triggers was stopped: ${cycle.join(' → ')}`;
    const detail = `It went round ${MAX_ROUNDS} times with no word from you.`;
    store.emit('trigger.stopped', { trigger, cycle });
    store.emit('violation.recorded', { agent: HUB, kind: CYCLE, detail: `${title}.` });
    attention.raise({ key, kind: CYCLE, title, detail, actions: ['resume', 'dismiss'], data: { trigger } });
  }
}
