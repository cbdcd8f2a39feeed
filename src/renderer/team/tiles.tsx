import 'dockview-react/dist/styles/dockview.css';
import './tiles.css';
import { DockviewReact, type DockviewReadyEvent, type DockviewTheme } from 'dockview-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { TerminalInfo } from '../../shared/api/terminals';
import { sameName } from '../../shared/names';
import { setParams, useRoute } from '../app/navigation';
import { call } from '../hub';
import { focusTerminal } from '../terminal/focus';
import { keepArrangement, reconcile, refit, resizeBehindMaximised, restore, serialize, TILE } from './layout';
import { useDock } from './state';
import { Tile, TileStatus, TileTab } from './tile';
import { TileActions } from './tile-actions';

const THEME: DockviewTheme = { name: 'bullpen', className: 'tiles', dndPanelOverlay: 'group' };
const COMPONENTS = { [TILE]: Tile };
/** Tiles do not jump about while the window's edge is still being dragged. */
const SETTLE_MS = 200;

export function Tiles({ terminals, saved }: { terminals: TerminalInfo[]; saved: string | null }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const dock = useDock((state) => state.dock);
  const asked = useRoute(({ view, params }) => (view === 'team' ? params.agent : undefined));

  function onReady({ api }: DockviewReadyEvent): void {
    // The dock measures itself only later, and tiles laid out before then would resize their ptys twice.
    api.layout(element.current?.clientWidth ?? 0, element.current?.clientHeight ?? 0);
    if (saved) restore(api, saved);
    useDock.setState({ dock: api });
  }

  useEffect(() => {
    if (!dock) return;
    // A layout that the hub was away for is saved with the next change.
    const save = (): unknown => call('terminal.save_layout', { layout: serialize(dock) }).catch(() => undefined);
    const changes = dock.onDidLayoutChange(save);
    const drops = dock.onWillDrop(keepArrangement);
    return () => {
      changes.dispose();
      drops.dispose();
    };
  }, [dock]);

  useEffect(() => () => useDock.setState({ dock: undefined }), []);

  useEffect(() => {
    if (!dock) return;
    const ids = terminals.map(({ id }) => id);
    reconcile(dock, ids);
    refit(dock, ids);
    const panel = dock.panels.find(({ id }) => sameName(id, asked ?? ''));
    if (!panel) return;
    panel.api.setActive();
    focusTerminal(panel.id);
    setParams({ agent: undefined });
  }, [dock, terminals, asked]);

  useEffect(() => {
    if (!dock || !element.current) return;
    const ids = terminals.map(({ id }) => id);
    let settling: number | undefined;
    const refitSoon = (): void => {
      clearTimeout(settling);
      settling = window.setTimeout(() => refit(dock, ids), SETTLE_MS);
    };
    const observer = new ResizeObserver(([entry]) => {
      if (entry) resizeBehindMaximised(dock, entry.contentRect);
      refitSoon();
    });
    observer.observe(element.current);
    const restored = dock.onDidMaximizedGroupChange(refitSoon);
    return () => {
      clearTimeout(settling);
      observer.disconnect();
      restored.dispose();
    };
  }, [dock, terminals]);

  return (
    <div
      ref={element}
      className="isolate min-w-0 flex-1"
      // The dock reports a dragged sash just as it does a resized window.
      onPointerDownCapture={({ target }) => (target as Element).closest('.dv-sash') && keepArrangement()}
    >
      <DockviewReact
        theme={THEME}
        components={COMPONENTS}
        defaultTabComponent={TileTab}
        leftHeaderActionsComponent={TileStatus}
        rightHeaderActionsComponent={TileActions}
        disableFloatingGroups
        announcements={false}
        onReady={onReady}
      />
    </div>
  );
}
