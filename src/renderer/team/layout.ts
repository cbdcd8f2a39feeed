// Types alone, since the palette loads this file long before it needs the dock's code.
import type { DockviewApi, DockviewGroupPanel, Orientation } from 'dockview-react';
import { focusTerminal } from '../terminal/focus';
import { type Area, planGrid, USABLE_TILE } from './grid';
import { useDock } from './state';

export const TILE = 'tile';

export function arrange(dock: DockviewApi, ids: string[], showAll = false): void {
  const { width, height } = dock;
  const columns = planGrid(ids, { width, height }, showAll);
  const active = dock.activePanel?.id;
  const inSight = [active, ...dock.groups.map(({ activePanel }) => activePanel?.id)];
  const front = (views: string[]): string | undefined => inSight.find((id) => id && views.includes(id)) ?? views[0];
  const data = columns.map((tiles) => ({
    type: 'branch' as const,
    size: width / columns.length,
    data: tiles.map((views) => ({
      type: 'leaf' as const,
      size: height / tiles.length,
      data: { id: `tile-${views[0]}`, views, activeView: front(views) },
    })),
  }));
  const layout = {
    grid: { root: { type: 'branch' as const, data }, width, height, orientation: 'HORIZONTAL' as Orientation },
    panels: Object.fromEntries(ids.map((id) => [id, { id, title: id, contentComponent: TILE }])),
    activeGroup: `tile-${columns.flat().find((views) => active && views.includes(active))?.[0] ?? ids[0]}`,
  };
  useDock.setState({ fittedTo: showAll ? undefined : { width, height } });
  dock.fromJSON(layout, { reuseExistingPanels: true });
}

/** From here on the tiles stay where the person puts them, whatever the window's size. */
export function keepArrangement(): void {
  useDock.setState({ fittedTo: undefined });
}

/** Arranges anew the tiles that the person has not arranged, if the dock's size now calls for another grid. */
export function refit(dock: DockviewApi, ids: string[]): void {
  const { fittedTo } = useDock.getState();
  if (!fittedTo || dock.hasMaximizedGroup()) return;
  const [before, now] = [fittedTo, dock].map((area) => JSON.stringify(planGrid(ids, area, false)));
  if (before === now) return;
  const typingIn = document.activeElement?.closest<HTMLElement>('[data-tile]')?.dataset.tile;
  arrange(dock, ids);
  if (typingIn) focusTerminal(typingIn);
}

/** The dock does not scale the tiles that a maximised one hides, and would bring them back crushed. */
export function resizeBehindMaximised(dock: DockviewApi, { width, height }: Area): void {
  const maximised = dock.groups.find(({ api }) => api.isMaximized());
  if (!maximised) return;
  maximised.api.exitMaximized();
  dock.layout(width, height);
  maximised.api.maximize();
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

export function serialize(dock: DockviewApi): string {
  return JSON.stringify({ ...dock.toJSON(), fittedTo: useDock.getState().fittedTo });
}

export function restore(dock: DockviewApi, saved: string): void {
  try {
    const { fittedTo, ...layout } = JSON.parse(saved);
    // Maximised only afterwards, so that the tiles behind it are scaled to this window first.
    const { maximizedNode, ...grid } = layout.grid;
    dock.fromJSON({ ...layout, grid });
    if (maximizedNode) dock.activePanel?.api.maximize();
    useDock.setState({ fittedTo });
  } catch {
    // The dock is left empty, and so is arranged afresh.
    dock.clear();
  }
}
