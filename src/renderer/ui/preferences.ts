import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';
export type Language = 'en' | 'zh';

interface Preferences {
  theme: Theme | 'system';
  language: Language | 'system';
  notifications: boolean;
}

/** The person's own choices. They stay in this browser or app, not in the project. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'system', language: 'system', notifications: true }), {
    name: 'bullpen.preferences',
  }),
);

const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** The theme in force. The tokens already have its values when this changes. */
export const useTheme = create<Theme>(() => 'light');

function applyTheme(): void {
  const { theme } = usePreferences.getState();
  const system = systemDark.matches ? 'dark' : 'light';
  const resolved = theme === 'system' ? system : theme;
  document.documentElement.dataset.theme = resolved;
  useTheme.setState(resolved, true);
}

applyTheme();
usePreferences.subscribe(applyTheme);
systemDark.addEventListener('change', applyTheme);
