export const SCROLLBACK_LINES = 5000;

/** Undoes what a program may have switched on: styles, margins, key and paste modes, mouse and focus reports. */
export const RESET_MODES = '\x1b[!p\x1b[0m\x1b[0 q\x1b[?25h\x1b[?1;9;66;1000;1002;1003;1004;1006;2004;2026l';

export interface Size {
  cols: number;
  rows: number;
}

/** As `#rrggbb`. Programs ask for them to choose between a light and a dark look. */
export interface TerminalColors {
  foreground: string;
  background: string;
}

/** What a view says about terminals. */
export type TerminalRequest =
  /** Starts the stream, or reports a new size. Only a view that shows the terminal may send it. */
  | ({ type: 'watch'; id: string } & Size)
  | { type: 'unwatch'; id: string }
  /** With `binary`, each character is one byte. */
  | { type: 'input'; id: string; data: string; binary?: boolean }
  /** One for each update, once it is drawn. */
  | { type: 'ack'; id: string }
  | ({ type: 'colors' } & TerminalColors);

/** What the hub sends about a watched terminal, to be applied in order. */
export type TerminalUpdate =
  /** Replaces all that the view holds. `data` draws it on a terminal that has just been reset. */
  | ({ type: 'snapshot'; id: string; data: string } & Size)
  | { type: 'data'; id: string; data: string }
  | ({ type: 'size'; id: string } & Size);

/** The N of `shell.N`. An agent's name holds no dot, so the two never meet. */
export function shellNumber(id: string): string | undefined {
  return /^shell\.(\d+)$/.exec(id)?.[1];
}
