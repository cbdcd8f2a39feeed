import type { IDockviewHeaderActionsProps, IDockviewPanelHeaderProps, IDockviewPanelProps } from 'dockview-react';
import { SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { shellNumber } from '../../shared/terminal-frames';
import { AgentBanner } from '../agents/agent-banner';
import { AgentHeader } from '../agents/agent-header';
import { placeholderFor } from '../agents/agent-placeholder';
import { AgentStateIcon } from '../agents/agent-state';
import { useAgent } from '../agents/use-agent';
import { useCurrentView } from '../app/views';
import { focusTerminal } from '../terminal/focus';
import { Terminal } from '../terminal/terminal';
import { AgentName } from '../ui';
import { toggleMaximised } from './actions';
import { useDockValue } from './use-dock-value';

/** A tile behind another tab holds no xterm at all, so it costs nothing however much its program prints. */
export function Tile({ api, containerApi }: IDockviewPanelProps): ReactNode {
  const { id } = api;
  const visible = useDockValue(api.onDidVisibilityChange, () => api.isVisible);
  const stacked = useDockValue(containerApi.onDidLayoutChange, () => api.group.size > 1);
  const shown = useCurrentView()?.id === 'team';
  const agent = useAgent(id);
  if (!visible || !(agent || shellNumber(id))) return null;
  const placeholder = agent && placeholderFor(agent);
  return (
    <div data-tile={id} className="flex h-full flex-col">
      {agent && stacked && (
        <div className="@container flex h-7 shrink-0 items-center border-b px-2.5">
          <AgentHeader name={id} />
        </div>
      )}
      {placeholder ? (
        <div className="min-h-0 flex-1 overflow-auto">{placeholder}</div>
      ) : (
        <div className="relative min-h-0 flex-1">
          <Terminal id={id} shown={shown} multiline={agent !== undefined} />
          {agent && <AgentBanner agent={agent} />}
        </div>
      )}
    </div>
  );
}

export function TileTab({ api, containerApi }: IDockviewPanelHeaderProps): ReactNode {
  const { t } = useTranslation();
  const number = shellNumber(api.id);
  const agent = useAgent(api.id);
  const state = agent?.engine === 'manual' ? undefined : agent?.state;
  const stacked = useDockValue(containerApi.onDidLayoutChange, () => api.group.size > 1);
  return (
    // biome-ignore lint/a11y: the dock's own element around this one is the tab, and takes the keys
    <div
      data-tab={api.id}
      data-calling={state === 'needs_you' || undefined}
      className="flex h-full max-w-40 items-center gap-1.5 px-2 font-medium whitespace-nowrap"
      onClick={() => focusTerminal(api.id)}
      onDoubleClick={() => toggleMaximised(containerApi.getPanel(api.id))}
    >
      {number ? <SquareTerminal /> : <AgentName name={api.id} />}
      {number && t('team.shell', { number })}
      {stacked && state && state !== 'idle' && <AgentStateIcon state={state} />}
    </div>
  );
}

/** A lone agent's header shares the row of its tab. Among several tabs there is no room, so it moves into the tile. */
export function TileStatus({ panels }: IDockviewHeaderActionsProps): ReactNode {
  const [only, other] = panels;
  if (!only || other || shellNumber(only.id)) return null;
  return (
    <div className="tile-status @container flex h-full min-w-0 flex-1 items-center">
      <AgentHeader name={only.id} />
    </div>
  );
}
