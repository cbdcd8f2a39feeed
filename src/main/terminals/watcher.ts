import type { Size, TerminalUpdate } from '../../shared/terminal-frames';
import { costOf, withoutQueries } from './escapes';
import type { Screen } from './screen';

/** A view has fallen behind when it has this much left to draw, or when this much comes within one period. */
const BEHIND_CHARS = 256 * 1024;
/** Output has calmed after a period with less than this. */
const CALM_CHARS = 32 * 1024;
const PERIOD_MS = 250;
/** A flooding terminal is drawn often enough to look alive, and as often as it can be just after a key. */
const FRAME_MS = 66;
const FRAME_AFTER_KEY_MS = 4;
/** While the person types in another tile, the window's time goes to their echo. */
const FRAME_BESIDE_TYPING_MS = 400;
const TYPING_LASTS_MS = 1500;

/**
 * Streams one terminal to one view: a snapshot, then live output. While the view cannot keep up it gets only the
 * current screen, and its scrollback once the output has calmed. The program never waits for it.
 */
export class Watcher {
  private state: 'live' | 'behind' | 'closed' = 'behind';
  /** The cost of each update that the view has not yet drawn. A snapshot counts as nothing. */
  private readonly undrawn: number[] = [];
  /** What has come since the snapshot now being made. */
  private held: TerminalUpdate[] | undefined;
  private changed = true;
  private asking = false;
  private period = { start: 0, chars: 0 };
  private busyUntil = 0;
  private typedAt = 0;
  private typedBesideAt = 0;
  private framedAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly screen: Screen,
    /** What fits the view. */
    public size: Size,
    private readonly send: (update: TerminalUpdate) => void,
  ) {
    screen.on('output', this.onOutput).on('resized', this.onResized).on('replaced', this.fallBehind);
    screen.on('left', this.claimSize);
    this.catchUp();
  }

  acknowledge(): void {
    this.undrawn.shift();
    this.catchUp();
  }

  /** Of the views that show a terminal, the last to be typed in or resized gives it its size. */
  typed(): void {
    this.typedAt = Date.now();
    this.claimSize();
  }

  typedBeside(): void {
    this.typedBesideAt = Date.now();
  }

  close(): void {
    this.state = 'closed';
    clearTimeout(this.timer);
    this.screen.off('output', this.onOutput).off('resized', this.onResized).off('replaced', this.fallBehind);
    this.screen.off('left', this.claimSize).emit('left');
  }

  private readonly claimSize = (): void => this.screen.resize(this.size);

  private readonly onOutput = (data: string): void => {
    const now = Date.now();
    if (now - this.period.start > PERIOD_MS) this.period = { start: now, chars: 0 };
    this.period.chars += costOf(data);
    const waiting = this.undrawn.reduce((sum, chars) => sum + chars, 0);
    const flooded = Math.max(this.period.chars, waiting) > BEHIND_CHARS;
    if (flooded || (now < this.busyUntil && this.period.chars > CALM_CHARS)) {
      this.busyUntil = now + PERIOD_MS;
      this.fallBehind();
    } else this.pass({ type: 'data', id: this.screen.id, data: withoutQueries(data) });
  };

  private readonly onResized = (size: Size): void => this.pass({ type: 'size', id: this.screen.id, ...size });

  private readonly fallBehind = (): void => {
    this.state = 'behind';
    this.held = undefined;
    this.changed = true;
    this.catchUp();
  };

  private pass(update: TerminalUpdate): void {
    if (this.state === 'live') this.deliver(update);
    else {
      this.held?.push(update);
      this.changed = true;
      this.catchUp();
    }
  }

  private deliver(update: TerminalUpdate): void {
    this.undrawn.push(update.type === 'data' ? costOf(update.data) : 0);
    this.send(update);
  }

  private frameMs(now: number): number {
    if (now - this.typedAt < PERIOD_MS) return FRAME_AFTER_KEY_MS;
    return now - this.typedBesideAt < TYPING_LASTS_MS ? FRAME_BESIDE_TYPING_MS : FRAME_MS;
  }

  private catchUp(): void {
    if (this.state !== 'behind' || this.asking || this.undrawn.length > 0) return;
    clearTimeout(this.timer);
    const now = Date.now();
    const nextFrame = this.framedAt + this.frameMs(now);
    const due = this.changed ? Math.min(nextFrame, this.busyUntil) : this.busyUntil;
    if (now < due) this.timer = setTimeout(() => this.catchUp(), due - now);
    // The screen comes first, since the scrollback takes a hundred times as long to write out.
    else void this.sendSnapshot(now >= this.busyUntil && this.framedAt > 0);
  }

  private async sendSnapshot(scrollback: boolean): Promise<void> {
    this.asking = true;
    this.changed = false;
    this.framedAt = Date.now();
    this.held = this.framedAt >= this.busyUntil ? [] : undefined;
    const { complete, ...snapshot } = await this.screen.ask('snapshot', scrollback);
    const { held } = this;
    this.asking = false;
    this.held = undefined;
    if (this.state === 'closed') return;
    this.deliver({ type: 'snapshot', id: this.screen.id, ...snapshot });
    if (!held || !complete) return;
    this.state = 'live';
    for (const update of held) this.deliver(update);
  }
}
