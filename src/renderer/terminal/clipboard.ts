import type { Terminal } from '@xterm/xterm';
import { toast } from '../ui';

const SET_CLIPBOARD = 52;

export interface Clipboard {
  copy(): Promise<void>;
  paste(): Promise<void>;
}

async function copyBase64(encoded: string): Promise<void> {
  const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
  await navigator.clipboard.writeText(new TextDecoder().decode(bytes));
}

export function serveClipboard(terminal: Terminal): Clipboard {
  // With an ESC in it, a text could close the paste's bracket and run the rest as keys.
  const paste = (text: string): void => terminal.paste(text.replaceAll('\x1b', ''));
  const onPaste = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    paste(event.clipboardData?.getData('text/plain') ?? '');
  };
  terminal.element?.addEventListener('paste', onPaste, true);

  // A program that tracks the mouse copies its own selection. It may write while it has the keyboard, and never read.
  terminal.parser.registerOscHandler(SET_CLIPBOARD, (data) => {
    const encoded = data.split(';')[1];
    if (encoded && document.hasFocus() && document.activeElement === terminal.textarea) {
      copyBase64(encoded).catch(toast.error);
    }
    return true;
  });

  return {
    async copy() {
      if (terminal.hasSelection()) await navigator.clipboard.writeText(terminal.getSelection());
    },
    paste: async () => paste(await navigator.clipboard.readText()),
  };
}
