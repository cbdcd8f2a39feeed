import type { Terminal } from '@xterm/xterm';
import type { Size, TerminalRequest, TerminalUpdate } from '../../shared/terminal-frames';
import { terminalChannel } from '../hub';
import { currentPalette, onLookChange } from './look';

const FULL_RESET = '\x1bc\x1b[?25h';

function request(frame: TerminalRequest): void {
  terminalChannel.send(frame);
}

/** Tells the hub the colours that programs are drawn in, until the function that it gives is called. */
export function shareColors(): () => void {
  const share = (): void => {
    const { foreground, background } = currentPalette();
    request({ type: 'colors', foreground, background });
  };
  const stops = [terminalChannel.onConnect(share), onLookChange(share)];
  return () => {
    for (const stop of stops) stop();
  };
}

/** Joins an xterm to one of the hub's terminals. The hub sets its size, so that both wrap every line alike. */
export class Stream {
  private fits: Size | undefined;
  private readonly stops: (() => void)[];

  constructor(
    private readonly id: string,
    private readonly terminal: Terminal,
  ) {
    terminal.onData((data) => request({ type: 'input', id, data }));
    terminal.onBinary((data) => request({ type: 'input', id, data, binary: true }));
    this.stops = [
      terminalChannel.onFrame((update) => this.apply(update as TerminalUpdate)),
      terminalChannel.onConnect(() => this.fits && this.watch(this.fits)),
    ];
  }

  watch(fits: Size): void {
    this.fits = fits;
    request({ type: 'watch', id: this.id, ...fits });
  }

  unwatch(): void {
    if (this.fits) request({ type: 'unwatch', id: this.id });
    this.fits = undefined;
  }

  close(): void {
    this.unwatch();
    for (const stop of this.stops) stop();
  }

  private apply(update: TerminalUpdate): void {
    const { id, terminal } = this;
    if (update.id !== id || !this.fits) return;
    // Writes are parsed later, so a resize waits its turn among them.
    if (update.type !== 'data') terminal.write('', () => this.fits && terminal.resize(update.cols, update.rows));
    const data = update.type === 'size' ? '' : update.data;
    terminal.write(update.type === 'snapshot' ? FULL_RESET + data : data, () => request({ type: 'ack', id }));
  }
}
