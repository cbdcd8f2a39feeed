import { Braces } from 'lucide-react';
import type { View } from '../app/view-spec';

export const view: View = {
  id: 'status',
  order: 40,
  icon: Braces,
  key: 's',
  load: async () => (await import('./status-view')).StatusView,
};
