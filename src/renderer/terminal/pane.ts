import '@xterm/xterm/css/xterm.css';
import { FitAddon } from '@xterm/addon-fit';
import { SearchAddon } from '@xterm/addon-search';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import { SCROLLBACK_LINES } from '../../shared/terminal-frames';
import { type Clipboard, serveClipboard } from './clipboard';
import { keepScroll } from './keep-scroll';
import { handleKeys, type KeyOptions } from './keyboard';
import { serveLinks } from './links';
import { currentLook, onLookChange } from './look';
import { Stream } from './stream';
import { drawWithWebgl } from './webgl';

/** The pty takes a size only once it has settled, since every one makes the program draw again. */
const SETTLE_MS = 50;
const SCROLLBAR_PX = 8;

/** One xterm in an element. It hears from the hub, and has a say in the pty's size, only while it can be seen. */
export class Pane {
  readonly search = new SearchAddon();
  readonly clipboard: Clipboard;
  private readonly terminal: Terminal;
  private readonly fit = new FitAddon();
  private readonly stream: Stream;
  private readonly stops: (() => void)[];
  private shown = false;
  private settling: number | undefined;

  constructor(
    id: string,
    private readonly element: HTMLElement,
    keys: KeyOptions,
  ) {
    const terminal = new Terminal({
      ...currentLook(),
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      macOptionClickForcesSelection: true,
      overviewRuler: { width: SCROLLBAR_PX },
      logLevel: 'off',
    });
    this.terminal = terminal;
    for (const addon of [this.fit, this.search, new Unicode11Addon()]) terminal.loadAddon(addon);
    terminal.unicode.activeVersion = '11';
    terminal.open(element);
    handleKeys(terminal, keys);
    serveLinks(terminal);
    keepScroll(terminal);
    this.clipboard = serveClipboard(terminal);
    this.stream = new Stream(id, terminal);

    const observer = new ResizeObserver(this.measure);
    observer.observe(element);
    document.addEventListener('visibilitychange', this.measure);
    this.stops = [
      () => observer.disconnect(),
      () => document.removeEventListener('visibilitychange', this.measure),
      onLookChange(this.restyle),
      drawWithWebgl(terminal, this.measure),
    ];
  }

  setShown(shown: boolean): void {
    this.shown = shown;
    this.measure();
  }

  setLabel(label: string): void {
    this.terminal.textarea?.setAttribute('aria-label', label);
  }

  focus(): void {
    this.terminal.focus();
  }

  selectAll(): void {
    this.terminal.selectAll();
  }

  dispose(): void {
    clearTimeout(this.settling);
    this.stream.close();
    for (const stop of this.stops) stop();
    this.terminal.dispose();
  }

  private readonly restyle = (): void => {
    this.terminal.options = currentLook();
    this.measure();
  };

  private readonly measure = (): void => {
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => {
      const { clientWidth, clientHeight } = this.element;
      const visible = this.shown && !document.hidden && clientWidth > 0 && clientHeight > 0;
      const fits = visible ? this.fit.proposeDimensions() : undefined;
      if (fits) this.stream.watch(fits);
      else this.stream.unwatch();
    }, SETTLE_MS);
  };
}
