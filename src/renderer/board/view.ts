import { Plus, SquareKanban } from 'lucide-react';
import type { View } from '../app/view-spec';
import { newTask } from './state';

export const view: View = {
  id: 'board',
  order: 20,
  icon: SquareKanban,
  key: 'b',
  load: async () => (await import('./board-view')).BoardView,
  overlay: async () => (await import('./overlay')).BoardOverlay,
  actions: [{ label: 'board.newTask', icon: Plus, keys: 'c', run: newTask }],
};
