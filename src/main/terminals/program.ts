import { closeSync, constants, openSync } from 'node:fs';
import { type IPty, spawn } from 'node-pty';
import type { Size } from '../../shared/terminal-frames';
import type { Env } from '../core/environment';
import { launchable } from '../core/launchable';
import { costOf, wholeLength } from './escapes';
import { signal } from './kill-tree';

/** The first output after a quiet spell goes at once. What follows is gathered for this long, or to this cost. */
const BATCH_MS = 4;
const BATCH_CHARS = 32 * 1024;
const EXIT_CHECK_MS = 20;

/** They describe the terminal that the hub itself was started in. */
const OUTER_TERMINAL = /^(TMUX|TMUX_PANE|STY|WINDOW|WINDOWID|TERMCAP|COLUMNS|LINES|TERM_PROGRAM(_VERSION)?)$/;

export interface Launch {
  file: string;
  args: readonly string[];
  cwd: string;
  env: Env;
}

export interface Exit {
  code: number;
  /** The number of the signal that ended it. */
  signal?: number;
}

/** One process in a pty. Its output comes in batches that never end inside an escape sequence. */
export class Program {
  readonly exited: Promise<Exit>;
  private readonly pty: IPty;
  private running = true;
  private pending = '';
  private pendingCost = 0;
  private batching: NodeJS.Timeout | undefined;
  private paused: NodeJS.Timeout | undefined;

  constructor(
    { file, args, cwd, env }: Launch,
    size: Size,
    private readonly output: (data: string) => void,
  ) {
    const own = Object.fromEntries(Object.entries(env).filter(([name]) => !OUTER_TERMINAL.test(name)));
    this.pty = spawn(...launchable(file, args), {
      ...size,
      cwd,
      name: 'xterm-256color',
      env: { ...own, COLORTERM: 'truecolor' },
    });
    const release = this.holdOpen();
    this.pty.onData((data) => {
      this.pending += data;
      this.pendingCost += costOf(data);
      if (!this.batching || this.pendingCost >= BATCH_CHARS) this.flush();
    });
    this.exited = new Promise((resolve) => {
      this.pty.onExit(({ exitCode, signal }) => {
        this.running = false;
        release();
        clearInterval(this.paused);
        this.flush();
        resolve({ code: exitCode, signal: signal || undefined });
      });
    });
  }

  get pid(): number {
    return this.pty.pid;
  }

  write(data: string | Buffer): void {
    if (this.running) this.pty.write(data);
  }

  resize({ cols, rows }: Size): void {
    try {
      if (this.running) this.pty.resize(cols, rows);
    } catch {
      // The pty closes a moment before its exit is reported.
    }
  }

  hangUp(): void {
    if (this.running) this.pty.kill();
  }

  pause(): void {
    if (this.paused || !this.running || !signal(this.pid, 0)) return;
    this.pty.pause();
    // node-pty drops whatever is still unread 200 ms after the exit.
    this.paused = setInterval(() => signal(this.pid, 0) || this.resume(), EXIT_CHECK_MS);
  }

  resume(): void {
    if (!this.paused) return;
    clearInterval(this.paused);
    this.paused = undefined;
    this.pty.resume();
  }

  /** On Linux, Node takes the closing of a pty's far end for the end of its output, even with some still unread. */
  private holdOpen(): () => void {
    if (process.platform !== 'linux') return () => undefined;
    const end = openSync((this.pty as IPty & { ptsName: string }).ptsName, constants.O_RDWR | constants.O_NOCTTY);
    return () => closeSync(end);
  }

  private flush(): void {
    clearTimeout(this.batching);
    this.batching = undefined;
    const length = wholeLength(this.pending);
    if (length === 0) return;
    const batch = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    this.pendingCost = 0;
    this.batching = setTimeout(() => this.flush(), BATCH_MS);
    this.output(batch);
  }
}
