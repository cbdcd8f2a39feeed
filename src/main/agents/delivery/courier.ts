import type { MailWait } from '../../../shared/api/agents';
import type { Bus } from '../../bus';
import type { Mail } from '../../bus/receipts';
import type { Cancel } from '../../core/clock';
import type { Core } from '../../core/core';
import type { Live, Seat } from '../seat';
import { isCarryOn, sendCarryOn } from './carry-on';
import { mailIdsIn, pack } from './envelope';
import { typeInto } from './typing';

const PAGE = 100;
const FIRST_TIMEOUT_MS = 10_000;
const MAX_TRIES = 5;
/** After this many hand-overs that left no trace, the CLI's own channel is taken to have changed. */
const NATIVE_TRIES = 2;

const idsOf = (mail: readonly Mail[]): string[] => mail.map(({ id }) => id);

/** Takes one agent's mail to it: a batch at a time, in order, only while it is idle, and again until there is proof. */
export class Courier {
  private running: Promise<void> | undefined;
  private again = false;
  /** Hand-overs of the present batch. */
  private tries = 0;
  private timer: Cancel | undefined;
  /** Runs while the person's Enter may have begun a turn that the CLI has yet to report. */
  private afterEnter: Cancel | undefined;
  /** Where mail is typed only once, all of it up to this sequence number has been. */
  private typedUpTo = 0;
  private forced = false;

  constructor(
    private readonly core: Core,
    private readonly bus: Bus,
    private readonly seat: Seat,
    private readonly isHeld: () => MailWait | undefined,
  ) {}

  /** Why the agent's stored mail has not arrived. */
  get wait(): MailWait {
    const { engine, live, state, handed } = this.seat;
    if (!engine.start) return 'manual';
    if (!engine.incoming && this.untyped().length === 0) return 'typed';
    const held = this.isHeld();
    if (held) return held;
    if (state !== 'idle') return state;
    if (live?.driver.blind) return 'offered';
    return live && handed.size === 0 && this.mustType(live) && live.draft > 0 ? 'draft' : 'handed';
  }

  /** Looks at what there is to do. Call it after anything that may have changed that. */
  wake(): void {
    this.again = true;
    this.running ??= this.run();
  }

  /** On the person's word: types the mail that was offered to them. */
  typeNow(): void {
    this.forced = true;
    this.wake();
  }

  private async run(): Promise<void> {
    // What arrives in one commit leaves in one batch.
    await Promise.resolve();
    while (this.again && !this.core.life.stopping.aborted) {
      this.again = false;
      await this.step().catch((error: unknown) => this.core.log.error(`delivering to ${this.seat.name}`, error));
    }
    this.running = undefined;
  }

  private isFree(live: Live): boolean {
    return this.seat.live === live && this.seat.state === 'idle' && !this.isHeld();
  }

  private mustType(live: Live): boolean {
    return !live.driver.deliver || live.channel !== 'native';
  }

  private async step(): Promise<void> {
    const { live, engine } = this.seat;
    const { forced } = this;
    this.forced = false;
    if (live) live.awaitsPrompt = false;
    // The time-out does not run while the agent is working or away.
    if (!live || !this.isFree(live)) return this.disarm();
    const { clock } = this.core;
    const sinceEnterMs = clock.now() - (live.submittedAt ?? -Infinity);
    const unsureMs = (live.driver.reportsBusyWithinMs ?? 0) - Math.abs(sinceEnterMs);
    this.afterEnter?.();
    this.afterEnter = unsureMs > 0 ? clock.after(unsureMs, () => this.wake()) : undefined;
    if (this.afterEnter) return;
    const mail = engine.incoming ? await this.unproved(live) : this.untyped();
    if (mail.length === 0) return;
    // Reading the screen also brings the terminal's paste mode up to date.
    if (this.mustType(live)) await live.terminal.screen();
    if (this.mustType(live) && !forced && !(await this.mayType(live))) return;
    if (this.isFree(live)) await this.handOver(live, mail);
  }

  private untyped(): Mail[] {
    for (;;) {
      const page = this.bus.receipts.inState(this.seat.name, 'stored', PAGE, this.typedUpTo);
      const untyped = page.filter(({ attempts }) => attempts === 0);
      if (untyped.length > 0 || page.length === 0) return untyped;
      this.typedUpTo = page.at(-1)?.seq ?? 0;
    }
  }

  /** The mail to hand over now. Any that may already be there is first looked for in the agent's own record. */
  private async unproved(live: Live): Promise<Mail[]> {
    const { seat, bus, core } = this;
    const stored = bus.receipts.inState(seat.name, 'stored', PAGE);
    const tried = stored.filter(({ attempts }) => attempts > 0);
    if (tried.length === 0) {
      this.tries = 0;
      this.disarm();
      seat.handed.clear();
      return seat.cutShort ? this.carryOn(stored) : stored;
    }
    if (tried.some(({ id }) => seat.handed.has(id))) {
      const timeoutMs = Math.round(FIRST_TIMEOUT_MS * 2 ** (this.tries - 1) * (1 + Math.random() / 4));
      this.timer ??= core.clock.after(timeoutMs, () => {
        this.timer = undefined;
        seat.handed.clear();
        this.wake();
      });
      return [];
    }
    const { conversation } = live;
    const texts = (conversation && (await seat.engine.incoming?.(conversation, live.launch))) ?? [];
    const recorded = new Set(texts.flatMap(mailIdsIn));
    const found = idsOf(tried).filter((id) => recorded.has(id));
    if (found.length === 0 && this.tries < MAX_TRIES) {
      if (this.tries >= NATIVE_TRIES) live.channel = 'broken';
      return tried;
    }
    const why = `it was handed over ${MAX_TRIES} times and never appeared in the conversation`;
    await core.store.write(() => {
      if (found.length > 0) bus.receipts.markDelivered(seat.name, found, 'found in its conversation');
      else bus.receipts.markFailed(seat.name, idsOf(tried), why);
    });
    this.again = true;
    return [];
  }

  /** A resumed CLI has its last prompt but waits for another. The notice names no id, so none arrives twice. */
  private async carryOn(stored: Mail[]): Promise<Mail[]> {
    const { seat, bus } = this;
    seat.cutShort = false;
    seat.lastError = undefined;
    if (bus.receipts.inState(seat.name, 'delivered', PAGE).every(isCarryOn) || stored.some(isCarryOn)) return stored;
    await this.core.store.write(() => sendCarryOn(bus, seat.name));
    return [];
  }

  private async mayType(live: Live): Promise<boolean> {
    if (live.driver.blind || live.draft > 0) return false;
    live.awaitsPrompt = true;
    if (!((await live.driver.atPrompt?.()) ?? true)) return false;
    live.awaitsPrompt = false;
    return live.draft === 0 && this.isFree(live);
  }

  private async handOver(live: Live, mail: Mail[]): Promise<void> {
    const { seat, bus } = this;
    const typed = this.mustType(live);
    const { ids, text } = pack(mail, {
      askForAck: !seat.engine.incoming,
      oneLine: typed && !live.terminal.bracketedPaste,
    });
    const attempted = await this.core.store.write(() => {
      const free = this.isFree(live);
      if (free) bus.receipts.markAttempted(seat.name, ids, typed ? 'typed' : 'sent');
      return free;
    });
    if (!attempted) return;
    // Mail that is typed only once cannot be put back.
    if (seat.engine.incoming && !(this.isFree(live) && (!typed || live.draft === 0))) return;
    this.again = true;
    this.tries++;
    seat.handed = new Set(ids);
    if (!typed) {
      if (await live.driver.deliver?.(text)) return;
      live.channel = 'declined';
      if (!(await this.mayType(live))) {
        this.tries--;
        return seat.handed.clear();
      }
    }
    if (live.channel === 'declined') live.channel = 'native';
    const { draft } = live;
    live.typing = typeInto(
      live.terminal,
      text,
      () => seat.live === live && seat.state !== 'needs_you' && live.draft <= draft,
    );
    await live.typing;
  }

  private disarm(): void {
    this.timer?.();
    this.timer = undefined;
    if (!this.seat.live) this.tries = 0;
  }
}
