import { messageOf } from '../../shared/refusal';
import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import { isHalted } from '../core/halted';
import { hideTokens } from '../core/log';
import { Serial } from '../core/serial';
import type { Below } from './below';
import { findConversation, forgetConversations, saveConversation } from './conversations';
import { draftAfter } from './delivery/draft';
import { createHost } from './host';
import { NotInstalled, prepareLaunch } from './launch';
import type { Live, Seat } from './seat';
import type { AskPermission } from './tools/permissions';

const FIRST_BACKOFF_MS = 1000;
const MAX_CRASHES = 5;
/** A process that lasted this long begins the count of crashes anew. */
const STEADY_MS = 60_000;

/** Keeps exactly one process for one agent: its starts and stops take turns, and a crash is followed by a restart. */
export class Supervisor {
  /** A start or restart waits for Resume, or for the person's trust. */
  deferred = false;
  private readonly turns = new Serial();
  private launch = new AbortController();
  /** Each ends something that the launch started. */
  private readonly ends: (() => Promise<unknown>)[] = [];
  private crashes = 0;
  private cancelRestart: Cancel | undefined;
  /** Why it could not start, until the person has been told. */
  private untold: string | undefined;

  constructor(
    private readonly core: Core,
    private readonly below: Below,
    private readonly seat: Seat,
    private readonly ask: AskPermission,
  ) {}

  /** Ends the process, if there is one, and starts another. Only the person's own word starts one during Stop all. */
  restart({ fresh = false, byPerson = false } = {}): Promise<void> {
    if (byPerson) this.crashes = 0;
    void this.stop();
    const launch = new AbortController();
    this.launch = launch;
    return this.inTurn(async () => {
      const { core, seat } = this;
      if (fresh) await core.store.write(() => forgetConversations(core.store, seat.name));
      if (launch.signal.aborted || core.life.stopping.aborted) return;
      if (!seat.engine.start) return seat.enter('offline');
      this.deferred = core.config.untrusted.length > 0 || (isHalted(core) && !byPerson);
      if (this.deferred) return seat.enter('offline', core.config.untrusted.length > 0 ? { kind: 'untrusted' } : null);
      seat.enter('starting');
      await this.start(launch).catch((error: unknown) => launch.signal.aborted || this.failToStart(error));
    });
  }

  /** Resolves when the process and all that it started are gone. */
  stop(): Promise<void> {
    const { seat } = this;
    this.cancelRestart?.();
    this.launch.abort();
    this.untold = undefined;
    seat.live = undefined;
    seat.handed.clear();
    seat.record(() => this.core.attention.clear(`agent:${seat.name}`));
    if (seat.state !== 'offline') seat.enter('exited');
    return this.inTurn(() => Promise.all(this.ends.splice(0).map((end) => end())));
  }

  /** Mail has come for it. A CLI that is not installed is worth the person's attention only from then on. */
  wanted(): void {
    if (this.untold) this.tellPerson(`${this.seat.name} could not start`, this.untold);
    this.untold = undefined;
  }

  private inTurn(step: () => Promise<unknown>): Promise<void> {
    const failed = (error: unknown): void => this.core.log.error(`supervising ${this.seat.name}`, error);
    return this.turns.run(step).then(() => undefined, failed);
  }

  private async start({ signal: ended }: AbortController): Promise<void> {
    const { core, below, seat } = this;
    const launch = await prepareLaunch(core, below, seat.name, { token: core.identity.agentToken(seat.name) });
    ended.throwIfAborted();
    let conversation = findConversation(core.store, launch);
    const host = createHost(core, below, seat, {
      ended,
      ask: this.ask,
      remember(next) {
        conversation = next;
        if (seat.live) seat.live.conversation = next;
        seat.record(() => saveConversation(core.store, launch, next));
      },
      newTree: () => {
        const tree = below.terminals.newTree();
        this.ends.push(() => tree.end());
        return tree;
      },
    });
    const driver = await seat.engine.start?.(launch, host, conversation);
    if (!driver || ended.aborted) return;
    const { file, args } = driver;
    const terminal = below.terminals.open({
      id: seat.name,
      file,
      args,
      cwd: launch.cwd,
      env: { ...launch.env, ...driver.env },
    });
    this.ends.push(() => terminal.kill());
    const live: Live = { launch, driver, terminal, conversation, draft: 0, channel: 'native' };
    const startedAt = core.clock.now();
    seat.live = live;
    seat.cutShort = true;
    seat.lastError = undefined;
    terminal.onInput((keys) => {
      const had = live.draft > 0;
      if (keys.includes('\r')) live.submittedAt = core.clock.now();
      // Keys that go to a dialog are no draft.
      if (seat.state !== 'needs_you') live.draft = draftAfter(live.draft, keys);
      if (had !== live.draft > 0) seat.changed();
    });
    terminal.onOutput(() => live.awaitsPrompt && seat.changed());
    terminal.onExit(({ code, signal }) => {
      if (ended.aborted) return;
      if (core.clock.now() - startedAt >= STEADY_MS) this.crashes = 0;
      this.exited(signal ? `signal ${signal}` : `exit code ${code}`, Boolean(code || signal));
    });
    driver.attach?.(terminal);
    seat.changed();
  }

  /** A clean exit is the person's `/exit`, and stands. */
  private exited(detail: string, crashed: boolean): void {
    const { core, seat } = this;
    void this.stop();
    const again = crashed && ++this.crashes <= MAX_CRASHES;
    const delayMs = FIRST_BACKOFF_MS * 2 ** (this.crashes - 1);
    seat.enter('exited', { kind: 'exited', detail, restartAt: again ? core.clock.now() + delayMs : null });
    if (again) this.cancelRestart = core.clock.after(delayMs, () => void this.restart());
    else if (crashed)
      this.tellPerson(`${seat.name} keeps crashing`, `${detail}. Its terminal shows what it last printed.`);
  }

  private failToStart(error: unknown): void {
    void this.stop();
    const detail = hideTokens(messageOf(error));
    if (error instanceof NotInstalled) {
      this.seat.enter('offline', { kind: 'not_installed', program: error.program, install: error.install });
      this.untold = detail;
      if (this.below.bus.receipts.counts(this.seat.name).stored > 0) this.wanted();
      return;
    }
    this.seat.enter('exited', { kind: 'exited', detail, restartAt: null });
    this.tellPerson(`${this.seat.name} could not start`, detail);
  }

  private tellPerson(title: string, detail: string): void {
    const agent = this.seat.name;
    const actions = ['restart', 'restart_fresh', 'dismiss'];
    this.seat.record(() =>
      this.core.attention.raise({ key: `agent:${agent}`, kind: 'agent_down', title, detail, agent, actions }),
    );
  }
}
