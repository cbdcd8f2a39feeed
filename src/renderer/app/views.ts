import type { ComponentType } from 'react';
import { lazily } from '../ui';
import { useRoute } from './navigation';
import type { View } from './view-spec';

interface LoadedView extends View {
  Content: ComponentType;
  Overlay?: ComponentType;
}

export const views: LoadedView[] = Object.values(
  import.meta.glob<View>('../*/view.{ts,tsx}', { eager: true, import: 'view' }),
)
  .map((view) => ({ ...view, Content: lazily(view.load), Overlay: view.overlay && lazily(view.overlay, () => null) }))
  .sort((a, b) => a.order - b.order);

/** The view in the address, or else the first. */
export function useCurrentView(): LoadedView | undefined {
  return useRoute((route) => views.find(({ id }) => id === route.view) ?? views[0]);
}
