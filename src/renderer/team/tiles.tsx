import 'dockview-react/dist/styles/dockview.css';
import './tiles.css';
import { DockviewReact, type DockviewReadyEvent, type DockviewTheme } from 'dockview-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { TerminalInfo } from '../../shared/api/terminals';
import { sameName } from '../../shared/names';
import { setParams, useRoute } from '../app/navigation';
import { call } from '../hub';
import { focusTerminal } from '../terminal/focus';
import { reconcile, restore, TILE } from './layout';
import { useDock } from './state';
import { Tile, TileStatus, TileTab } from './tile';
import { TileActions } from './tile-actions';

const THEME: DockviewTheme = { name: 'bullpen', className: 'tiles', dndPanelOverlay: 'group' };
const COMPONENTS = { [TILE]: Tile };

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
    // A layout that the hub was away for is saved with the next change.
    const save = (): unknown => call('terminal.save_layout', { layout: JSON.stringify(dock) }).catch(() => undefined);
    const changes = dock?.onDidLayoutChange(save);
    return () => changes?.dispose();
  }, [dock]);

  useEffect(() => () => useDock.setState({ dock: undefined }), []);

  useEffect(() => {
    if (!dock) return;
    const ids = terminals.map(({ id }) => id);
    reconcile(dock, ids);
    const panel = dock.panels.find(({ id }) => sameName(id, asked ?? ''));
    if (!panel) return;
    panel.api.setActive();
    focusTerminal(panel.id);
    setParams({ agent: undefined });
  }, [dock, terminals, asked]);

  return (
    <div ref={element} className="isolate min-w-0 flex-1">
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
