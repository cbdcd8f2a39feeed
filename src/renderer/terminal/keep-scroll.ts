import type { Terminal } from '@xterm/xterm';

/** Each snapshot begins with a reset, as after a visit to another view. One who had scrolled up stays on their line. */
export function keepScroll(terminal: Terminal): void {
  let line: number | undefined;
  terminal.parser.registerEscHandler({ final: 'c' }, () => {
    const { viewportY, baseY } = terminal.buffer.active;
    if (viewportY < baseY) line = viewportY;
    return false;
  });
  // The scrollback comes after the screen, and xterm can scroll only once it has drawn it.
  terminal.onRender(() => {
    if (line === undefined || terminal.buffer.active.baseY === 0) return;
    terminal.scrollToLine(line);
    line = undefined;
  });
  terminal.onKey(() => {
    line = undefined;
  });
}
