import type { ISearchResultChangeEvent, SearchAddon } from '@xterm/addon-search';
import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton, Input, isComposing } from '../ui';
import { useTerminalFocus } from './focus';
import { currentPalette } from './look';

export function SearchBar({ search, onClose }: { search: SearchAddon; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useState('');
  const [found, setFound] = useState<ISearchResultChangeEvent>();
  const field = useRef<HTMLInputElement>(null);
  const request = useTerminalFocus((focus) => focus.search);
  useEffect(() => field.current?.select(), [request]);
  useEffect(() => {
    const listening = search.onDidChangeResults(setFound);
    return () => {
      listening.dispose();
      search.clearDecorations();
    };
  }, [search]);

  /** Searching starts at the newest line and goes up. */
  function find(term: string, direction: 'findPrevious' | 'findNext'): void {
    const { match, normal } = currentPalette();
    const yellow = normal[3];
    search[direction](term, {
      decorations: {
        matchBackground: match,
        matchOverviewRuler: yellow,
        activeMatchBorder: yellow,
        activeMatchColorOverviewRuler: yellow,
      },
    });
  }

  function onKeyDown({ key, shiftKey, nativeEvent }: KeyboardEvent): void {
    if (isComposing(nativeEvent)) return;
    if (key === 'Escape') onClose();
    if (key === 'Enter') find(text, shiftKey ? 'findNext' : 'findPrevious');
  }

  return (
    <search className="absolute top-1 right-3 z-20 flex max-w-[90%] items-center gap-0.5 rounded-lg border border-line-strong bg-raised p-1 shadow-pop">
      <Input
        ref={field}
        aria-label={t('terminal.find')}
        placeholder={t('terminal.find')}
        className="w-40"
        value={text}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setText(target.value);
          find(target.value, 'findPrevious');
        }}
      />
      <output className="min-w-12 px-1 text-center text-xs whitespace-nowrap text-faint tabular-nums">
        {text && found && `${found.resultIndex + 1} / ${found.resultCount}`}
      </output>
      <IconButton size="sm" icon={ChevronUp} label={t('terminal.older')} onClick={() => find(text, 'findPrevious')} />
      <IconButton size="sm" icon={ChevronDown} label={t('terminal.newer')} onClick={() => find(text, 'findNext')} />
      <IconButton size="sm" icon={X} label={t('ui.close')} onClick={onClose} />
    </search>
  );
}
