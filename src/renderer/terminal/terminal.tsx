import { ClipboardPaste, Copy, Search, TextSelect } from 'lucide-react';
import { type PointerEvent, type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import { KeyCaps } from '../app/key-caps';
import { ContextMenu, toast } from '../ui';
import { closeSearch, focusTerminal, openSearch, useTerminalFocus } from './focus';
import { currentPalette, onLookChange } from './look';
import { Pane } from './pane';
import { SearchBar } from './search-bar';
import { useTerminalSettings } from './settings';
import { TERMINAL_KEYS } from './shortcuts';

interface TerminalProps {
  id: string;
  /** False while another view covers it. */
  shown: boolean;
  multiline: boolean;
}

/** Fills its parent with one of the hub's terminals. Its output never passes through React. */
export function Terminal({ id, shown, multiline }: TerminalProps): ReactNode {
  const { t } = useTranslation();
  const element = useRef<HTMLDivElement>(null);
  const [pane, setPane] = useState<Pane>();
  const renderer = useTerminalSettings((settings) => settings.renderer);
  const { background } = useSyncExternalStore(onLookChange, currentPalette);
  const wanted = useTerminalFocus((focus) => focus.wanted === id);
  const searching = useTerminalFocus((focus) => focus.search?.id === id);

  // A pane chooses its renderer when it is made, so another choice makes another pane.
  useEffect(() => {
    if (!element.current) return;
    const made = new Pane(id, element.current, { multiline, onFind: () => openSearch(id) });
    setPane(made);
    return () => made.dispose();
  }, [id, multiline, renderer]);

  useEffect(() => pane?.setShown(shown), [pane, shown]);
  useEffect(() => pane?.setLabel(t('terminal.input')), [pane, t]);

  useEffect(() => {
    if (!pane || !wanted || !shown) return;
    // A menu or the palette that has just closed would take the focus back.
    const frame = requestAnimationFrame(() => {
      pane.focus();
      focusTerminal(undefined);
    });
    return () => cancelAnimationFrame(frame);
  }, [pane, wanted, shown]);

  const item = (name: keyof typeof TERMINAL_KEYS): { label: string; hint: ReactNode } => ({
    label: t(`terminal.${name}`),
    hint: <KeyCaps keys={TERMINAL_KEYS[name]} />,
  });
  const items = [
    { ...item('copy'), icon: Copy, onSelect: () => pane?.clipboard.copy().catch(toast.error) },
    { ...item('paste'), icon: ClipboardPaste, onSelect: () => pane?.clipboard.paste().catch(toast.error) },
    { ...item('selectAll'), icon: TextSelect, onSelect: () => pane?.selectAll() },
    { ...item('find'), icon: Search, onSelect: () => openSearch(id) },
  ];

  // xterm hears only of clicks on its cells, which leave a margin, and a wide one until the hub has sized them.
  const focusFromMargin = ({ target, currentTarget }: PointerEvent): void => {
    if (target === currentTarget || target === element.current) pane?.focus();
  };

  return (
    <div className="absolute inset-0" style={{ background }} onPointerUp={focusFromMargin}>
      <ContextMenu items={items} onClosed={() => document.activeElement === document.body && pane?.focus()}>
        <div
          ref={element}
          data-terminal={id}
          className="absolute top-1 right-0 bottom-0.5 left-2 isolate overflow-hidden"
        />
      </ContextMenu>
      {pane && searching && <SearchBar search={pane.search} onClose={closeSearch} />}
    </div>
  );
}
