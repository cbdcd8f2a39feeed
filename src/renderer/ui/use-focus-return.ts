import { useRef } from 'react';

/**
 * For a dialog's `onCloseAutoFocus`. Radix returns the focus only to a trigger of its own, and these open from
 * anywhere, often a terminal. Where the dialog's action has put the focus somewhere, it stays there.
 */
export function useFocusReturn(open: boolean): (event: Event) => void {
  const opener = useRef<Element>(null);
  if (open) opener.current ??= document.activeElement;
  else opener.current = null;
  const returnTo = opener.current;
  return (event) => {
    event.preventDefault();
    if (document.activeElement === document.body && returnTo instanceof HTMLElement) returnTo.focus();
  };
}
