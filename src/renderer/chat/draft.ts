import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

export const COMPOSER_ID = 'chat-composer';

interface Draft {
  text: string;
  /** Sending the same draft again, as after a lost connection, posts it once. */
  id: string;
}

/** What the person is writing. It outlasts a look at another view, and a reload. */
export const useDraft = create<Draft>()(
  persist((): Draft => ({ text: '', id: '' }), {
    name: 'bullpen.chat-draft',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function setDraft(text: string): void {
  useDraft.setState({ text, id: crypto.randomUUID() });
}

export function addToDraft(words: string): void {
  setDraft(useDraft.getState().text.replace(/(?<=\S)$/, ' ') + words);
  document.getElementById(COMPOSER_ID)?.focus();
}
