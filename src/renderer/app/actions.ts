import { BellRing, Keyboard, Search, SunMoon } from 'lucide-react';
import { create } from 'zustand';
import { JUMP_KEYS, jumpToNext } from '../attention/jump';
import { usePreferences, useTheme } from '../ui';
import { IS_MAC } from './key-caps';
import { keyReader } from './keys';
import { navigate } from './navigation';
import type { Action } from './view-spec';
import { views } from './views';

export const PALETTE_KEYS = 'mod+k';

/** Which of the frame's own dialogs is open. */
export const useAppDialog = create<{ open?: 'palette' | 'shortcuts' }>(() => ({}));

export function closeAppDialog(): void {
  useAppDialog.setState({ open: undefined });
}

export const paletteAction: Action = {
  label: 'app.palette',
  icon: Search,
  keys: PALETTE_KEYS,
  run: () => useAppDialog.setState(({ open }) => ({ open: open === 'palette' ? undefined : 'palette' })),
};

export const viewActions: Action[] = views.map(({ id, icon, key }) => ({
  label: `${id}.title`,
  icon,
  keys: `g ${key}`,
  run: () => navigate(id),
}));

export const otherActions: Action[] = [
  { label: 'attention.next', icon: BellRing, keys: JUMP_KEYS, run: jumpToNext },
  ...views.flatMap(({ actions = [] }) => actions),
  {
    label: 'app.switchTheme',
    icon: SunMoon,
    run: () => usePreferences.setState({ theme: useTheme.getState() === 'dark' ? 'light' : 'dark' }),
  },
  { label: 'app.shortcuts', icon: Keyboard, keys: '?', run: () => useAppDialog.setState({ open: 'shortcuts' }) },
];

const TAKES_LETTERS = 'input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]';

/** Listens before any terminal does, so that a shortcut is never also typed. Returns the function that stops. */
export function listenForShortcuts(): () => void {
  const read = keyReader(IS_MAC);
  const actions = [paletteAction, ...viewActions, ...otherActions];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const name = read(event, event.target instanceof Element && event.target.closest(TAKES_LETTERS) !== null);
    const action = name && actions.find(({ keys }) => keys === name);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action.run();
  };
  addEventListener('keydown', onKeyDown, true);
  return () => removeEventListener('keydown', onKeyDown, true);
}
