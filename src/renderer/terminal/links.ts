import { WebLinksAddon } from '@xterm/addon-web-links';
import type { ILinkHandler, Terminal } from '@xterm/xterm';
import { t } from 'i18next';
import { IS_MAC } from '../app/key-caps';

/** Serves the addresses in a terminal's text, and the links that its program marks as such. */
export function serveLinks(terminal: Terminal): void {
  const handler = {
    // A plain click selects text or belongs to the program.
    activate(event: MouseEvent, url: string): void {
      if (event.ctrlKey || event.metaKey) window.open(url, '_blank', 'noopener,noreferrer');
    },
    // A marked link's text need not be its address.
    hover: (_event: MouseEvent, url: string): void =>
      terminal.element?.setAttribute('title', t('terminal.openLink', { key: IS_MAC ? '⌘' : 'Ctrl', url })),
    leave: (): void => terminal.element?.removeAttribute('title'),
  } satisfies ILinkHandler;
  terminal.options.linkHandler = handler;
  terminal.loadAddon(new WebLinksAddon(handler.activate, handler));
}
