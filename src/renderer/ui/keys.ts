import type { KeyboardEvent as ReactKeyboardEvent } from 'react';

const COMPOSING_KEY_CODE = 229;

/** Whether a key belongs to an input method. Safari ends the composition before its Enter, and only the code tells. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

/** Enter is a new line in a text area, so Ctrl or ⌘ with it sends the form. */
export function submitOnModEnter(event: ReactKeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey) || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  event.currentTarget.closest('form')?.requestSubmit();
}
