import type { DockviewApi } from 'dockview-react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { navigate, showAgent } from '../app/navigation';
import { call } from '../hub';
import { useTerminalFocus } from '../terminal/focus';
import { toast } from '../ui';

export const useDock = create<{ dock?: DockviewApi }>(() => ({}));

export const useSideColumn = create<{ open: boolean }>()(
  persist((): { open: boolean } => ({ open: true }), { name: 'bullpen.side-column' }),
);

export function toggleSideColumn(): void {
  useSideColumn.setState(({ open }) => ({ open: !open }));
}

export function openShell(): void {
  call('terminal.open_shell', {}).then(({ terminal }) => showAgent(terminal), toast.error);
}

export function goToNextTile(): void {
  const { dock } = useDock.getState();
  const ids = dock?.panels.map(({ id }) => id) ?? [];
  navigate('team', { agent: ids[(ids.indexOf(dock?.activePanel?.id ?? '') + 1) % ids.length] });
}

export function toggleMaximised(panel = useDock.getState().dock?.activePanel): void {
  if (panel?.api.isMaximized()) panel.api.exitMaximized();
  else panel?.api.maximize();
  useTerminalFocus.setState({ wanted: panel?.id });
}
