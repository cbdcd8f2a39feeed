import { BellRing, Keyboard, Search, SunMoon } from 'lucide-react';
import { create } from 'zustand';
import { JUMP_KEYS, jumpToNext } from '../attention/jump';
import { usePreferences, useTheme } from '../ui';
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

export const commandActions: Action[] = [
  { label: 'attention.next', icon: BellRing, keys: JUMP_KEYS, run: jumpToNext },
  ...views.flatMap(({ actions = [] }) => actions),
  {
    label: 'app.switchTheme',
    icon: SunMoon,
    run: () => usePreferences.setState({ theme: useTheme.getState() === 'dark' ? 'light' : 'dark' }),
  },
  { label: 'app.shortcuts', icon: Keyboard, keys: '?', run: () => useAppDialog.setState({ open: 'shortcuts' }) },
];

export const allActions: Action[] = [paletteAction, ...viewActions, ...commandActions];
