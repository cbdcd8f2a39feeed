import { MessagesSquare } from 'lucide-react';
import type { View } from '../app/view-spec';
import { UnreadBadge } from './unread-badge';

export const view: View = {
  id: 'chat',
  order: 30,
  icon: MessagesSquare,
  key: 'c',
  Mark: UnreadBadge,
  load: async () => (await import('./chat-view')).ChatView,
};
