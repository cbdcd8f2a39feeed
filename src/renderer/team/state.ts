import type { DockviewApi } from 'dockview-react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const useDock = create<{ dock?: DockviewApi }>(() => ({}));

export const useSideColumn = create<{ open: boolean }>()(
  persist((): { open: boolean } => ({ open: true }), { name: 'bullpen.side-column' }),
);
