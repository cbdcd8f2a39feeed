import type { Cancel } from '../core/clock';
import { asPaste } from './escapes';
import type { ProcessTree } from './process-trees';
import type { Exit, Launch } from './program';
import type { Screen } from './screen';

/** One program in a terminal. Its listeners hear nothing once it has exited or the terminal has been reopened. */
export interface Terminal {
  readonly pid: number;
  /** Whether the program has asked for bracketed paste, as of the last `screen()` or later. */
  readonly bracketedPaste: boolean;
  write(data: string): void;
  /** Pastes text with no Enter after it. Control characters are left out. */
  paste(text: string): void;
  /** The visible text, with all output so far in it and no blank lines at its end. */
  screen(): Promise<string>;
  onTitle(listener: (title: string) => void): Cancel;
  /** The person's keys, without focus and mouse reports. */
  onInput(listener: (keys: string) => void): Cancel;
  onOutput(listener: (data: string) => void): Cancel;
  onExit(listener: (exit: Exit) => void): Cancel;
  /** Ends the program and all that it started. It resolves after the exit listeners have run. */
  kill(): Promise<void>;
}

export function runInTerminal(screen: Screen, launch: Launch, tree: ProcessTree): Terminal {
  const program = screen.run({ ...launch, env: { ...launch.env, ...tree.env } });
  tree.track(program.pid);
  const listenTo =
    (event: 'title' | 'input' | 'output') =>
    (listener: (text: string) => void): Cancel => {
      const whileCurrent = (text: string): unknown => screen.program === program && listener(text);
      const cancel = (): void => void screen.off(event, whileCurrent);
      screen.on(event, whileCurrent);
      void program.exited.then(cancel);
      return cancel;
    };
  return {
    pid: program.pid,
    get bracketedPaste() {
      return screen.bracketedPaste;
    },
    write: (data) => program.write(data),
    paste: (text) => program.write(asPaste(text, screen.bracketedPaste)),
    screen: () => screen.ask('text', false),
    onTitle: listenTo('title'),
    onInput: listenTo('input'),
    onOutput: listenTo('output'),
    onExit(listener) {
      let wanted = true;
      void program.exited.then((exit) => wanted && listener(exit));
      return () => {
        wanted = false;
      };
    },
    async kill() {
      await tree.end();
      await program.exited;
    },
  };
}
