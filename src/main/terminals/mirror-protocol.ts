import type { Size, TerminalColors } from '../../shared/terminal-frames';

export interface Snapshot extends Size {
  data: string;
  /** Whether no scrollback was left out. */
  complete: boolean;
}

export interface Answers {
  text: string;
  snapshot: Snapshot;
}

/** From the hub to the mirror host, which handles them strictly in order. */
export type ToMirror =
  | ({ type: 'create'; file: string } & Size)
  | { type: 'write'; data: string }
  | ({ type: 'resize' } & Size)
  | ({ type: 'colors' } & TerminalColors)
  /** A new program is about to start. */
  | { type: 'renew' }
  | { type: 'remove' }
  | { type: 'ask'; what: keyof Answers; scrollback: boolean };

export type FromMirror =
  | { type: 'parsed'; chars: number; bracketedPaste: boolean }
  /** The terminal's answer to a question of the program. */
  | { type: 'reply'; data: string }
  | { type: 'title'; title: string }
  | { type: 'answer'; value: Answers[keyof Answers] };

export type Addressed<Message> = Message & { id: string };
