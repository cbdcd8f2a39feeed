import type { AgentProblem, AgentState } from '../../shared/api/agents';
import type { AgentConfig } from '../../shared/config/team';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import { hideTokens } from '../core/log';
import { waitFor } from '../store/wait-for';
import type { Terminal } from '../terminals';
import { mailIdsIn } from './delivery/envelope';
import { engineOf } from './engines';
import type { Conversation, Driver, Engine, Launch } from './engines/engine';

const ALL = -1;
const PROOF_MS = 3000;

/** An agent's running process. */
export interface Live {
  /** When the person last pressed Enter in its terminal. */
  submittedAt?: number;
  launch: Launch;
  driver: Driver;
  terminal: Terminal;
  conversation: Conversation | undefined;
  /** How much the person has typed there and not submitted. */
  draft: number;
  /** Mail waits for the screen to show the prompt, so output is worth another look. */
  awaitsPrompt?: boolean;
  /** Mail that is being typed. An interruption waits for it, or it would be wiped before it was submitted. */
  typing?: Promise<void>;
  /** `declined` holds for one batch, and `broken` for the rest of the launch. */
  channel: 'native' | 'declined' | 'broken';
}

/** What the hub knows of one agent: its state, its turn, and which mail that turn took. */
export class Seat {
  state: AgentState = 'offline';
  problem: AgentProblem | null = null;
  live: Live | undefined;
  /** Mail that was handed over, and is not yet proved to be in the conversation. */
  handed = new Set<string>();
  /** A restart, a cap, a quota or Stop all ended its last turn. */
  cutShort = false;
  lastWords = '';
  /** Why its last turn ended early. */
  lastError: string | undefined;
  private turn: Set<string> | undefined;
  /** Proof can come after the turn that took the mail: these ids wait for it, each with whether that turn finished. */
  private readonly outrun = new Map<string, boolean>();

  constructor(
    private readonly core: Core,
    private readonly bus: Bus,
    public agent: AgentConfig,
    readonly changed: () => void,
  ) {}

  get name(): string {
    return this.agent.name;
  }

  get engine(): Engine {
    return engineOf(this.agent);
  }

  get inTurn(): boolean {
    return this.turn !== undefined;
  }

  /** A write that nobody waits for. Writes commit in the order of these calls. */
  record(write: () => unknown): void {
    this.core.store.record(`recording what ${this.name} does`, write);
  }

  enter(state: AgentState, problem: AgentProblem | null = null): void {
    if (state === this.state && problem === this.problem) return;
    this.state = state;
    this.problem = problem;
    this.record(() => this.core.store.emit('agent.state_changed', { agent: this.name, state }));
    this.changed();
  }

  beginTurn(): void {
    if (this.turn) return;
    const messages = [...this.handed];
    this.turn = new Set(messages);
    this.outrun.clear();
    this.cutShort = false;
    this.record(() => this.core.store.emit('agent.turn_started', { agent: this.name, messages }));
  }

  /** A turn that finishes processes all the mail in the conversation, where the engine can prove what is there. */
  endTurn(text = '', error?: string): void {
    if (!this.turn) return;
    const { name: agent, bus } = this;
    const messages = [...this.turn];
    const proves = Boolean(this.engine.incoming);
    this.turn = undefined;
    this.lastWords = hideTokens(text) || this.lastWords;
    this.lastError = error;
    if (!proves) this.handed.clear();
    for (const id of messages) if (this.handed.has(id)) this.outrun.set(id, !error);
    this.record(() => {
      const taken = proves && !error ? bus.receipts.inState(agent, 'delivered', ALL).map(({ id }) => id) : [];
      bus.receipts.markProcessed(agent, taken, 'finished its turn');
      this.core.store.emit('agent.turn_ended', { agent, messages, text: hideTokens(text), error });
    });
  }

  /** Ends the running turn, to be carried on once its mail flows again. A second Esc would open a menu. */
  interrupt(): void {
    const { live } = this;
    if (!live || !this.turn || this.cutShort) return;
    this.cutShort = true;
    const stop = (): unknown =>
      this.turn && (live.driver.interrupt ? live.driver.interrupt() : live.terminal.write('\x1b'));
    this.core.log.background(`interrupting ${this.name}`, Promise.resolve(live.typing).then(stop));
  }

  endRateLimit(): void {
    if (this.state !== 'rate_limited') return;
    this.cutShort = true;
    this.enter('idle');
  }

  /** Waits a little for the proof of the mail that the running turn took, which a CLI may write late. */
  async proofOfTurn(): Promise<void> {
    const look = (): true | undefined =>
      this.bus.receipts.inState(this.name, 'stored', 1).some(({ id }) => this.turn?.has(id)) ? undefined : true;
    const signal = AbortSignal.timeout(PROOF_MS);
    await Promise.allSettled([waitFor(this.core, { on: ['message.'], look, signal })]);
  }

  received(text: string): void {
    const { name, bus } = this;
    const ids = mailIdsIn(text);
    if (ids.length === 0) return;
    const finished = ids.filter((id) => this.outrun.get(id));
    const taken = ids.filter((id) => this.handed.has(id) && !this.outrun.has(id));
    if (taken.length > 0 && !this.turn) {
      this.beginTurn();
      this.enter('working');
    }
    for (const id of taken) this.turn?.add(id);
    this.record(() => {
      bus.receipts.markDelivered(name, ids, 'in its conversation');
      bus.receipts.markProcessed(name, finished, 'finished its turn');
      this.core.store.afterCommit(() => {
        for (const id of ids) {
          this.handed.delete(id);
          this.outrun.delete(id);
        }
        this.changed();
      });
    });
  }
}
