import { Plus, Route } from 'lucide-react';
import { navigate } from '../app/navigation';
import type { View } from '../app/view-spec';

export const view: View = {
  id: 'workflow',
  order: 25,
  icon: Route,
  key: 'f',
  load: async () => (await import('./workflow-view')).WorkflowView,
  actions: [{ label: 'workflow.new', icon: Plus, run: () => navigate('workflow', { dialog: 'new' }) }],
};
