import serialize from '@xterm/addon-serialize';
import unicode from '@xterm/addon-unicode11';
import headless from '@xterm/headless';
import { RESET_MODES, SCROLLBACK_LINES, type Size, type TerminalColors } from '../../shared/terminal-frames.ts';
import type { FromMirror, Snapshot } from './mirror-protocol';

const ENTER_ALTERNATE = '\x1b[?1049h';
const [SHOW_CURSOR, SGR_MOUSE] = [25, 1006];

/** What xterm holds behind a line of its public API. */
interface InnerLine {
  _line: { resize(cols: number, fill: unknown): void };
}

/** The truth about one terminal's screen. It also answers the program's questions. */
export class Mirror {
  colors: TerminalColors = { foreground: '#e5e5e5', background: '#111111' };
  private readonly terminal: headless.Terminal;
  private readonly serializer = new serialize.SerializeAddon();
  /** The last sequence to set each piece of state that the serializer leaves out. */
  private readonly unserialized = new Map<string | number, string>();

  constructor(size: Size, tell: (message: FromMirror) => void) {
    this.terminal = new headless.Terminal({
      cols: size.cols,
      rows: size.rows,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      logLevel: 'off',
    });
    this.terminal.loadAddon(this.serializer);
    this.terminal.loadAddon(new unicode.Unicode11Addon());
    this.terminal.unicode.activeVersion = '11';
    this.terminal.onData((data) => data && tell({ type: 'reply', data }));
    this.terminal.onTitleChange((title) => tell({ type: 'title', title }));
    this.answerColorQueries();
    this.trackUnserialized();
  }

  get bracketedPaste(): boolean {
    return this.terminal.modes.bracketedPasteMode;
  }

  write(data: string): void {
    // xterm parses on a timer, except straight after input. Parsing now keeps writes, resizes and reads in order.
    this.terminal.input('');
    this.terminal.write(data);
  }

  resize({ cols, rows }: Size): void {
    this.terminal.resize(cols, rows);
    this.unserialized.delete('margins');
    // xterm leaves the alternate screen's lines at their old width, and in a snapshot each would wrap onto the next.
    const { alternate } = this.terminal.buffer;
    for (let row = 0; row < alternate.length; row++) {
      (alternate.getLine(row) as unknown as InnerLine)._line.resize(cols, alternate.getNullCell());
    }
  }

  /** Moves what the last program left into the scrollback, so that nothing of it is taken for the next one's. */
  renew(): void {
    const { buffer, rows } = this.terminal;
    this.write(`${buffer.active.type === 'alternate' ? '\x1b[?1049l' : ''}${RESET_MODES}`);
    const used = this.lines(false).findLastIndex(Boolean) + 1;
    this.write(`\x1b[${rows}H${'\n'.repeat(used)}\x1b[H`);
  }

  /** A line that the terminal wrapped comes back as one. Spaces that the program wrote at a line's end are kept. */
  text(scrollback: boolean): string {
    const { active } = this.terminal.buffer;
    const first = scrollback ? 0 : active.baseY;
    const lines = this.lines(scrollback);
    return lines
      .slice(0, lines.findLastIndex(Boolean) + 1)
      .map((line, index) => (index === 0 || active.getLine(first + index)?.isWrapped ? line : `\n${line}`))
      .join('');
  }

  snapshot(scrollback: boolean): Snapshot {
    const { cols, rows, buffer } = this.terminal;
    const { cursorX, cursorY } = buffer.active;
    const drawn = this.serializer
      .serialize(scrollback ? {} : { scrollback: 0 })
      // The serializer would let the cursor's style spill over the start of the alternate screen.
      .replace(ENTER_ALTERNATE, `\x1b[0m${ENTER_ALTERNATE}`);
    // Setting margins moves the cursor. One that waits to wrap cannot be placed, and is already right.
    const cursor = cursorX < cols ? `\x1b[${cursorY + 1};${cursorX + 1}H` : '';
    const data = drawn + [...this.unserialized.values()].join('') + cursor;
    return { cols, rows, data, complete: scrollback || buffer.normal.baseY === 0 };
  }

  dispose(): void {
    this.terminal.dispose();
  }

  private lines(scrollback: boolean): string[] {
    const { active } = this.terminal.buffer;
    const first = scrollback ? 0 : active.baseY;
    const lineAt = (index: number): string => active.getLine(first + index)?.translateToString(true) ?? '';
    return Array.from({ length: active.length - first }, (_, index) => lineAt(index));
  }

  private answerColorQueries(): void {
    for (const [code, which] of [
      [10, 'foreground'],
      [11, 'background'],
    ] as const) {
      this.terminal.parser.registerOscHandler(code, (data) => {
        const channels = this.colors[which].slice(1).replace(/../g, '/$&$&').slice(1);
        if (data === '?') this.terminal.input(`\x1b]${code};rgb:${channels}\x1b\\`, false);
        return true;
      });
    }
  }

  /** Each handler returns false, which lets xterm's own run as well. */
  private trackUnserialized(): void {
    const { parser } = this.terminal;
    const keep = (key: string | number, sequence: string): false => {
      this.unserialized.set(key, sequence);
      return false;
    };
    for (const final of ['h', 'l']) {
      parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        for (const mode of modes) if (mode === SHOW_CURSOR || mode === SGR_MOUSE) keep(mode, `\x1b[?${mode}${final}`);
        return false;
      });
    }
    parser.registerCsiHandler({ final: 'r' }, (rows) => keep('margins', `\x1b[${rows.join(';')}r`));
    parser.registerCsiHandler({ intermediates: ' ', final: 'q' }, ([shape]) => keep('shape', `\x1b[${shape} q`));
    parser.registerCsiHandler({ intermediates: '!', final: 'p' }, () => keep('margins', '') || keep(SHOW_CURSOR, ''));
    parser.registerEscHandler({ final: 'c' }, () => {
      this.unserialized.clear();
      return false;
    });
  }
}
