import { Lock } from 'lucide-react';
import type { View } from '../app/view-spec';

export const view: View = {
  id: 'locks',
  order: 50,
  icon: Lock,
  key: 'l',
  load: async () => (await import('./locks-view')).LocksView,
};
