import { clsx } from 'clsx';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useConnection, useQuery } from '../hub';
import { loadAhead, Notice, useAgentNames } from '../ui';
import { useAppDialog } from './actions';
import { Boundary } from './boundary';
import { Palette } from './palette';
import { Rail } from './rail';
import { ShortcutSheet } from './shortcut-sheet';
import { listenForShortcuts } from './shortcuts';
import { TitleBar } from './title-bar';
import { useCurrentView, views } from './views';

function Views(): ReactNode {
  const current = useCurrentView();
  const visited = useRef(new Set<string>()).current;
  if (current) visited.add(current.id);
  return views
    .filter((view) => view === current || (view.keepMounted && visited.has(view.id)))
    .map((view) => (
      // A hidden view keeps its size, so that terminals are not resized by a look at the board.
      <div
        key={view.id}
        data-view={view.id}
        inert={view !== current}
        className={clsx('absolute inset-0 isolate', view !== current && 'invisible opacity-0')}
      >
        <Boundary>
          <view.Content />
        </Boundary>
      </div>
    ));
}

function ShareAgentNames(): ReactNode {
  const { data } = useQuery('config.get', {});
  useLayoutEffect(() => useAgentNames.setState(Object.keys(data?.config.agents ?? {}), true), [data]);
  return null;
}

/** An open project: the title bar, the rail and the current view. */
export function Workspace(): ReactNode {
  const { t } = useTranslation();
  const down = useConnection(({ state }) => state === 'down');
  const { open } = useAppDialog();
  useEffect(listenForShortcuts, []);
  // A browser never asks again for code that it failed to get.
  useEffect(() => (down ? undefined : loadAhead()), [down]);
  return (
    <div className="flex h-full flex-col">
      <ShareAgentNames />
      <TitleBar />
      <div className="flex min-h-0 flex-1">
        <Rail />
        <main className="relative min-w-0 flex-1 overflow-hidden rounded-tl-lg border-t border-l bg-surface">
          <Views />
          {down && (
            <Notice tone="warn" className="absolute inset-x-0 top-2 mx-auto w-fit border border-warn shadow-pop">
              {t('app.reconnecting')}
            </Notice>
          )}
        </main>
      </div>
      {open === 'palette' && <Palette />}
      {open === 'shortcuts' && <ShortcutSheet />}
      {views.map(
        ({ id, Overlay }) =>
          Overlay && (
            <Boundary key={id} quiet>
              <Overlay />
            </Boundary>
          ),
      )}
    </div>
  );
}
