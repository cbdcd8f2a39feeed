import { History } from 'lucide-react';
import type { View } from '../app/view-spec';

export const view: View = {
  id: 'activity',
  order: 60,
  icon: History,
  key: 'a',
  load: async () => (await import('./activity-view')).ActivityView,
};
