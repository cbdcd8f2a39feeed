import { create } from 'zustand';

interface TerminalFocus {
  /** The terminal that should take the keyboard as soon as it is drawn. */
  wanted?: string;
  /** The terminal whose search bar is open. */
  searching?: string;
}

export const useTerminalFocus = create<TerminalFocus>(() => ({}));
