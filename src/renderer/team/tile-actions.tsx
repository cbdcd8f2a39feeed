import type { IDockviewHeaderActionsProps } from 'dockview-react';
import {
  AArrowDown,
  AArrowUp,
  Ellipsis,
  Grid3x3,
  LayoutGrid,
  Maximize2,
  Minimize2,
  PanelRight,
  Search,
  SquareTerminal,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { shellNumber } from '../../shared/terminal-frames';
import { useCommand } from '../hub';
import { openSearch } from '../terminal/focus';
import { zoomTerminals } from '../terminal/settings';
import { IconButton, Menu, MenuItem, MenuSeparator } from '../ui';
import { arrangeTiles, openShell, toggleMaximised, toggleSideColumn } from './actions';
import { useDockValue } from './use-dock-value';

export function TileActions({ api, containerApi, activePanel }: IDockviewHeaderActionsProps): ReactNode {
  const { t } = useTranslation();
  const maximised = useDockValue(containerApi.onDidMaximizedGroupChange, () => api.isMaximized());
  const close = useCommand('terminal.close_shell', { toast: true });
  if (!activePanel) return null;
  const terminal = activePanel.id;
  return (
    <div className="flex h-full items-center pr-1">
      <IconButton
        size="sm"
        icon={maximised ? Minimize2 : Maximize2}
        label={t(maximised ? 'team.restore' : 'team.maximise')}
        onClick={() => toggleMaximised(activePanel)}
      />
      <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t('team.menu')} />}>
        <MenuItem icon={Search} onSelect={() => openSearch(terminal)}>
          {t('terminal.find')}
        </MenuItem>
        <MenuItem icon={SquareTerminal} onSelect={openShell}>
          {t('team.newShell')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={LayoutGrid} onSelect={() => arrangeTiles(false)}>
          {t('team.arrange')}
        </MenuItem>
        <MenuItem icon={Grid3x3} onSelect={() => arrangeTiles(true)}>
          {t('team.showAll')}
        </MenuItem>
        <MenuItem icon={PanelRight} onSelect={toggleSideColumn}>
          {t('team.toggleSide')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={AArrowUp} onSelect={() => zoomTerminals(1)}>
          {t('terminal.larger')}
        </MenuItem>
        <MenuItem icon={AArrowDown} onSelect={() => zoomTerminals(-1)}>
          {t('terminal.smaller')}
        </MenuItem>
      </Menu>
      {shellNumber(terminal) && (
        <IconButton size="sm" icon={X} label={t('team.closeShell')} onClick={() => close.run({ terminal })} />
      )}
    </div>
  );
}
