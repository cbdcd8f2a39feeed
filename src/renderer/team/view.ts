import {
  AArrowDown,
  AArrowUp,
  ArrowRightToLine,
  Grid3x3,
  LayoutGrid,
  Maximize2,
  PanelRight,
  SquareTerminal,
} from 'lucide-react';
import type { View } from '../app/view-spec';
import { zoomTerminals } from '../terminal/settings';
import { arrangeTiles, goToNextTile, openShell, toggleMaximised, toggleSideColumn } from './actions';

export const view: View = {
  id: 'team',
  order: 10,
  icon: LayoutGrid,
  key: 't',
  keepMounted: true,
  async load() {
    // xterm measures its cells once, so the font must be there first.
    const font = document.fonts.load('12px "JetBrains Mono Variable"');
    const [{ TeamView }] = await Promise.all([import('./team-view'), font]);
    return TeamView;
  },
  actions: [
    { label: 'team.newShell', icon: SquareTerminal, run: openShell },
    { label: 'team.nextTile', icon: ArrowRightToLine, keys: 'mod+l', run: goToNextTile },
    { label: 'team.toggleMaximised', icon: Maximize2, keys: 'mod+e', run: () => toggleMaximised() },
    { label: 'team.arrange', icon: LayoutGrid, run: () => arrangeTiles(false) },
    { label: 'team.showAll', icon: Grid3x3, run: () => arrangeTiles(true) },
    { label: 'team.toggleSide', icon: PanelRight, keys: 'mod+b', run: toggleSideColumn },
    { label: 'terminal.larger', icon: AArrowUp, run: () => zoomTerminals(1) },
    { label: 'terminal.smaller', icon: AArrowDown, run: () => zoomTerminals(-1) },
  ],
};
