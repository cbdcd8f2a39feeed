import { allActions } from './actions';
import { IS_MAC } from './key-caps';
import { keyReader } from './keys';

const TAKES_LETTERS = 'input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]';

/** Listens before any terminal does, so that a shortcut is never also typed. Returns the function that stops. */
export function listenForShortcuts(): () => void {
  const read = keyReader(IS_MAC);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const name = read(event, event.target instanceof Element && event.target.closest(TAKES_LETTERS) !== null);
    const action = name && allActions.find(({ keys }) => keys === name);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action.run();
  };
  addEventListener('keydown', onKeyDown, true);
  return () => removeEventListener('keydown', onKeyDown, true);
}
