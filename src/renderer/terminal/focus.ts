import { create } from 'zustand';

interface TerminalFocus {
  /** The terminal that should take the keyboard as soon as it is drawn. */
  wanted?: string;
  /** The terminal whose search bar is open. Each request is a new object, so that the bar takes the keyboard again. */
  search?: { id: string };
}

export const useTerminalFocus = create<TerminalFocus>(() => ({}));

export function focusTerminal(id: string | undefined): void {
  useTerminalFocus.setState({ wanted: id });
}

export function openSearch(id: string): void {
  useTerminalFocus.setState({ search: { id } });
}

export function closeSearch(): void {
  useTerminalFocus.setState(({ search }) => ({ search: undefined, wanted: search?.id }));
}
