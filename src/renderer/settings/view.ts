import { Settings } from 'lucide-react';
import type { View } from '../app/view-spec';

export const view: View = {
  id: 'settings',
  order: 100,
  icon: Settings,
  key: ',',
  load: async () => (await import('./settings-view')).SettingsView,
};
