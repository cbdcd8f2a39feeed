import type { IDockviewHeaderActionsProps } from 'dockview-react';
import {
  AArrowDown,
  AArrowUp,
  Circle,
  CircleDot,
  Ellipsis,
  Grid3x3,
  LayoutGrid,
  Maximize2,
  Minimize2,
  PanelRight,
  Search,
  Square,
  SquareCheck,
  SquareTerminal,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { shellNumber } from '../../shared/terminal-frames';
import { useCommand, useQuery } from '../hub';
import { useTerminalFocus } from '../terminal/focus';
import { useTerminalSettings, zoomTerminals } from '../terminal/settings';
import { IconButton, Menu, MenuItem, MenuSeparator } from '../ui';
import { arrange } from './layout';
import { openShell, toggleMaximised, toggleSideColumn } from './state';
import { useDockValue } from './tile';

const RENDERERS = ['auto', 'webgl', 'dom'] as const;

export function TileActions({ api, containerApi, activePanel }: IDockviewHeaderActionsProps): ReactNode {
  const { t } = useTranslation();
  const maximised = useDockValue(containerApi.onDidMaximizedGroupChange, () => api.isMaximized());
  const ids = useQuery('terminal.list', {}).data?.map(({ id }) => id) ?? [];
  const close = useCommand('terminal.close_shell', { toast: true });
  const { renderer: chosen, followTheme } = useTerminalSettings();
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
        <MenuItem icon={Search} onSelect={() => useTerminalFocus.setState({ searching: terminal })}>
          {t('terminal.find')}
        </MenuItem>
        <MenuItem icon={SquareTerminal} onSelect={openShell}>
          {t('team.newShell')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={LayoutGrid} onSelect={() => arrange(containerApi, ids)}>
          {t('team.arrange')}
        </MenuItem>
        <MenuItem icon={Grid3x3} onSelect={() => arrange(containerApi, ids, true)}>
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
        <MenuItem
          icon={followTheme ? SquareCheck : Square}
          onSelect={() => useTerminalSettings.setState({ followTheme: !followTheme })}
        >
          {t('terminal.followTheme')}
        </MenuItem>
        <MenuSeparator />
        {RENDERERS.map((renderer) => (
          <MenuItem
            key={renderer}
            icon={renderer === chosen ? CircleDot : Circle}
            onSelect={() => useTerminalSettings.setState({ renderer })}
          >
            {t(`terminal.renderer.${renderer}`)}
          </MenuItem>
        ))}
      </Menu>
      {shellNumber(terminal) && (
        <IconButton size="sm" icon={X} label={t('team.closeShell')} onClick={() => close.run({ terminal })} />
      )}
    </div>
  );
}
