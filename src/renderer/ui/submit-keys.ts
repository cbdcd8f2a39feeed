import type { KeyboardEvent } from 'react';

/** Enter is a new line in a text area, so Ctrl or ⌘ with it sends the form. */
export function submitOnModEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey) || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.closest('form')?.requestSubmit();
}
