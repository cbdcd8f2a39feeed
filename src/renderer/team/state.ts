import type { DockviewApi } from 'dockview-react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Area } from './grid';

interface Dock {
  dock?: DockviewApi;
  /** The area for which the tiles were arranged to fit. There is none once the person has arranged them. */
  fittedTo?: Area;
}

export const useDock = create<Dock>(() => ({}));

export const useSideColumn = create<{ open: boolean }>()(
  persist((): { open: boolean } => ({ open: true }), { name: 'bullpen.side-column' }),
);
