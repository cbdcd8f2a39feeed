// Types alone, since the palette loads this file long before it needs the dock's code.
import type { DockviewApi, DockviewGroupPanel, Orientation } from 'dockview-react';
import { planGrid, USABLE_TILE } from './grid';

export const TILE = 'tile';

export function arrange(dock: DockviewApi, ids: string[], showAll = false): void {
  const { width, height } = dock;
  const columns = planGrid(ids, { width, height }, showAll);
  const data = columns.map((tiles) => ({
    type: 'branch' as const,
    size: width / columns.length,
    data: tiles.map((views) => ({
      type: 'leaf' as const,
      size: height / tiles.length,
      data: { id: `tile-${views[0]}`, views, activeView: views[0] },
    })),
  }));
  dock.fromJSON({
    grid: { root: { type: 'branch', data }, width, height, orientation: 'HORIZONTAL' as Orientation },
    panels: Object.fromEntries(ids.map((id) => [id, { id, title: id, contentComponent: TILE }])),
    activeGroup: `tile-${ids[0]}`,
  });
}

/** Splits the largest tile if both halves stay usable, and otherwise joins the tile with the fewest tabs. */
function place(dock: DockviewApi, id: string): void {
  const area = ({ width, height }: DockviewGroupPanel): number => width * height;
  const [largest] = dock.groups.toSorted((a, b) => area(b) - area(a));
  const [emptiest] = dock.groups.toSorted((a, b) => a.size - b.size);
  const across = (largest?.width ?? 0) / USABLE_TILE.width;
  const down = (largest?.height ?? 0) / USABLE_TILE.height;
  const side = across >= 2 && across * 2 >= down ? 'right' : 'below';
  const direction = Math.max(across, down) < 2 ? 'within' : side;
  const referenceGroup = direction === 'within' ? emptiest : largest;
  dock.addPanel({ id, component: TILE, inactive: true, position: referenceGroup && { referenceGroup, direction } });
}

/** Makes the tiles match the terminals that exist, and leaves the person's arrangement otherwise alone. */
export function reconcile(dock: DockviewApi, ids: string[]): void {
  for (const panel of dock.panels) if (!ids.includes(panel.id)) dock.removePanel(panel);
  if (dock.panels.length === 0) arrange(dock, ids);
  for (const id of ids) if (!dock.getPanel(id)) place(dock, id);
}

export function restore(dock: DockviewApi, saved: string): void {
  try {
    dock.fromJSON(JSON.parse(saved));
  } catch {
    // The dock is left empty, and so is arranged afresh.
    dock.clear();
  }
}
