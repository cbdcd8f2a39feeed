import { navigate, showAgent } from '../app/navigation';
import { call } from '../hub';
import { focusTerminal } from '../terminal/focus';
import { toast } from '../ui';
import { arrange } from './layout';
import { useDock, useSideColumn } from './state';

export function toggleSideColumn(): void {
  useSideColumn.setState(({ open }) => ({ open: !open }));
}

export function openShell(): void {
  call('terminal.open_shell', {}).then(({ terminal }) => showAgent(terminal), toast.error);
}

/** Starts the layout over, in the team's order. */
export function arrangeTiles(showAll: boolean): void {
  navigate('team');
  call('terminal.list', {}).then((terminals) => {
    const { dock } = useDock.getState();
    const ids = terminals.map(({ id }) => id);
    if (dock) arrange(dock, ids, showAll);
  }, toast.error);
}

export function goToNextTile(): void {
  const { dock } = useDock.getState();
  const ids = dock?.panels.map(({ id }) => id) ?? [];
  navigate('team', { agent: ids[(ids.indexOf(dock?.activePanel?.id ?? '') + 1) % ids.length] });
}

export function toggleMaximised(panel = useDock.getState().dock?.activePanel): void {
  if (panel?.api.isMaximized()) panel.api.exitMaximized();
  else panel?.api.maximize();
  focusTerminal(panel?.id);
}
