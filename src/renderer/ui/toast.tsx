import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { messageOf } from '../../shared/refusal';
import { hubWords } from '../i18n/hub-words';
import { Button } from './button';

const MOST_SHOWN = 4;
const SHOWN_MS = { ok: 4000, error: 12_000 };

interface Note {
  id: number;
  kind: keyof typeof SHOWN_MS;
  text: string;
}

const useNotes = create<Note[]>(() => []);
let lastId = 0;

function show(kind: Note['kind'], text: string): void {
  const others = useNotes.getState().filter((note) => note.text !== text);
  useNotes.setState([...others, { id: ++lastId, kind, text }].slice(-MOST_SHOWN), true);
}

function dismiss(id: number): void {
  useNotes.setState((notes) => notes.filter((note) => note.id !== id), true);
}

export const toast = {
  ok: (text: string): void => show('ok', text),
  error: (error: unknown): void => show('error', hubWords(messageOf(error))),
};

export function Toasts(): ReactNode {
  const { t } = useTranslation();
  const notes = useNotes();
  return (
    <Toast.Provider label={t('ui.notice')}>
      {notes.map(({ id, kind, text }) => (
        <Toast.Root
          key={id}
          duration={SHOWN_MS[kind]}
          onOpenChange={() => dismiss(id)}
          className="pointer-events-auto flex animate-slide items-start gap-2 rounded-lg border border-line-strong bg-raised py-2 pr-2 pl-3 shadow-pop"
        >
          {kind === 'ok' ? (
            <CircleCheck className="mt-[5px] text-ok" />
          ) : (
            <CircleAlert className="mt-[5px] text-danger" />
          )}
          <Toast.Description className="min-w-0 flex-1 py-0.5 whitespace-pre-wrap wrap-anywhere">
            {text}
          </Toast.Description>
          <Button variant="ghost" size="sm" icon={X} aria-label={t('ui.close')} onClick={() => dismiss(id)} />
        </Toast.Root>
      ))}
      {/* The default hotkey, F8, belongs to terminal programs. */}
      <Toast.Viewport
        hotkey={[]}
        label={t('ui.notice')}
        className="fixed right-4 bottom-4 z-60 flex w-96 flex-col gap-2"
      />
    </Toast.Provider>
  );
}
