import { EventEmitter } from 'node:events';
import type { Size, TerminalColors } from '../../shared/terminal-frames';
import { costOf, keysIn } from './escapes';
import type { MirrorClient, MirrorLink } from './mirror-link';
import type { Answers, FromMirror, ToMirror } from './mirror-protocol';
import { type Launch, Program } from './program';

/** A program waits while the mirror has this much to parse. It is small, since Ctrl-C shows only after all of it. */
const PAUSE_ABOVE_CHARS = 64 * 1024;
const REDRAW_AFTER_MS = 100;

export interface ScreenEvents {
  output: [data: string];
  /** The person's keys. */
  input: [keys: string];
  title: [title: string];
  resized: [size: Size];
  /** The content changed by other means than output, so a view needs a new snapshot. */
  replaced: [];
  /** A view has stopped showing it. */
  left: [];
}

/** One terminal as the hub sees it. It outlives the programs that run in it, and paces them by its mirror alone. */
export class Screen extends EventEmitter<ScreenEvents> implements MirrorClient {
  program: Program | undefined;
  bracketedPaste = false;
  private unparsedChars = 0;
  private readonly questions: { question: ToMirror; resolve(value: never): void }[] = [];

  constructor(
    readonly id: string,
    public size: Size,
    private colors: TerminalColors | undefined,
    private readonly link: MirrorLink,
  ) {
    super();
    this.setMaxListeners(0);
    link.clients.set(id, this);
    this.createMirror();
  }

  run(launch: Launch): Program {
    const program: Program = new Program(launch, this.size, (data) => this.program === program && this.show(data));
    this.program?.resume();
    this.program = program;
    this.bracketedPaste = false;
    this.tell({ type: 'renew' });
    this.emit('replaced');
    void program.exited.then(() => {
      if (this.program === program) this.program = undefined;
    });
    return program;
  }

  /** What the person does in a view. */
  input(data: string, binary = false): void {
    const keys = keysIn(data);
    if (keys) this.emit('input', keys);
    this.program?.write(binary ? Buffer.from(data, 'latin1') : data);
  }

  resize({ cols, rows }: Size): void {
    if (cols === this.size.cols && rows === this.size.rows) return;
    this.size = { cols, rows };
    this.tell({ type: 'resize', cols, rows });
    this.emit('resized', this.size);
    this.program?.resize(this.size);
  }

  setColors(colors: TerminalColors): void {
    this.colors = colors;
    this.tell({ type: 'colors', ...colors });
  }

  /** The answer covers exactly the output that has been emitted so far. */
  ask<What extends keyof Answers>(what: What, scrollback: boolean): Promise<Answers[What]> {
    const question = { type: 'ask', what, scrollback } as const;
    this.tell(question);
    return new Promise((resolve) => this.questions.push({ question, resolve }));
  }

  /** Drops the mirror and its saved scrollback. */
  remove(): void {
    this.program?.resume();
    this.program = undefined;
    this.tell({ type: 'remove' });
    this.link.clients.delete(this.id);
  }

  receive(message: FromMirror): void {
    if (message.type === 'answer') this.questions.shift()?.resolve(message.value as never);
    else if (message.type === 'reply') this.program?.write(message.data);
    else if (message.type === 'title') this.emit('title', message.title);
    else {
      this.bracketedPaste = message.bracketedPaste;
      this.unparsedChars -= message.chars;
      if (this.unparsedChars <= PAUSE_ABOVE_CHARS) this.program?.resume();
    }
  }

  /** The new mirror starts from the last saved screen, and a change of size makes the program draw itself again. */
  recover(): void {
    this.unparsedChars = 0;
    this.createMirror();
    this.show(`\x1b[?2004${this.bracketedPaste ? 'h' : 'l'}`);
    for (const { question } of this.questions) this.tell(question);
    this.emit('replaced');
    this.program?.resume();
    this.program?.resize({ ...this.size, rows: this.size.rows + 1 });
    setTimeout(() => this.program?.resize(this.size), REDRAW_AFTER_MS);
  }

  private show(data: string): void {
    this.tell({ type: 'write', data });
    this.unparsedChars += costOf(data);
    if (this.unparsedChars > PAUSE_ABOVE_CHARS) this.program?.pause();
    this.emit('output', data);
  }

  private createMirror(): void {
    this.tell({ type: 'create', file: this.link.fileOf(this.id), ...this.size });
    if (this.colors) this.setColors(this.colors);
  }

  private tell(message: ToMirror): void {
    this.link.send(this.id, message);
  }
}
