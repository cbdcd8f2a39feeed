import type { Terminal } from '@xterm/xterm';
import { IS_MAC } from '../app/key-caps';
import { isComposing } from '../ui';
import { zoomTerminals } from './settings';

const ZOOM_STEPS: Record<string, -1 | 0 | 1> = { '-': -1, '0': 0, '=': 1, '+': 1 };
/** Alt+Enter, which the agents' CLIs take for a new line in the prompt. */
const NEW_LINE = '\x1b\r';
/** What other terminals send for Ctrl+/, and xterm does not. Line editors take it for undo. */
const UNIT_SEPARATOR = '\x1f';

export interface KeyOptions {
  /** Whether Shift+Enter starts a new line, rather than being Enter. */
  multiline: boolean;
  onFind(): void;
}

/** ⌘, or Ctrl+Shift elsewhere, which no terminal program uses with a letter. */
function isShortcut({ metaKey, ctrlKey, shiftKey, code }: KeyboardEvent): boolean {
  return IS_MAC ? metaKey : ctrlKey && shiftKey && code.startsWith('Key');
}

function isPunctuation({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  return /^[\p{P}\p{S}]$/u.test(key) && !ctrlKey && !altKey && !metaKey;
}

export function handleKeys(terminal: Terminal, { multiline, onFind }: KeyOptions): void {
  const shortcuts: Record<string, () => unknown> = {
    a: () => terminal.selectAll(),
    // It raises the copy event that xterm serves, and needs no permission.
    c: () => document.execCommand('copy'),
    f: onFind,
  };
  const actionOf = (event: KeyboardEvent): (() => unknown) | undefined => {
    const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
    const step = ZOOM_STEPS[key];
    if (step !== undefined && (IS_MAC ? metaKey : ctrlKey) && !altKey) return () => zoomTerminals(step);
    if (key === 'Enter' && shiftKey && !ctrlKey && multiline) return () => terminal.input(NEW_LINE);
    if (key === '/' && ctrlKey && !altKey) return () => terminal.input(UNIT_SEPARATOR);
    return isShortcut(event) ? shortcuts[key.toLowerCase()] : undefined;
  };

  // An input method turns "," into "，" only after the key event, on which xterm would already have sent the ASCII.
  let awaitingText = false;
  terminal.textarea?.addEventListener('beforeinput', (event) => {
    if (!awaitingText || event.inputType !== 'insertText' || !event.data) return;
    awaitingText = false;
    event.preventDefault();
    terminal.input(event.data);
  });

  terminal.attachCustomKeyEventHandler((event) => {
    if (event.type === 'keypress') return !awaitingText;
    if (event.type !== 'keydown') return true;
    awaitingText = false;
    if (isComposing(event)) return true;
    const action = actionOf(event);
    if (action) {
      event.preventDefault();
      action();
    }
    awaitingText = !action && isPunctuation(event);
    return !action && !awaitingText && !isShortcut(event);
  });
}
