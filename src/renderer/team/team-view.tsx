import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from '../app/boundary';
import { useQuery } from '../hub';
import { shareColors } from '../terminal/stream';
import { Loading, lazily } from '../ui';
import { useSideColumn } from './state';
import { Tiles } from './tiles';

const BoardPanel = lazily(async () => (await import('../board/board-panel')).BoardPanel);
const MetricsPanel = lazily(async () => (await import('../metrics/metrics-panel')).MetricsPanel);

function SideColumn(): ReactNode {
  const { t } = useTranslation();
  return (
    <aside aria-label={t('team.side')} className="flex w-80 shrink-0 flex-col border-l 2xl:w-96">
      <div className="flex min-h-0 flex-1 flex-col">
        <Boundary>
          <BoardPanel />
        </Boundary>
      </div>
      <div className="shrink-0 border-t">
        <Boundary>
          <MetricsPanel />
        </Boundary>
      </div>
    </aside>
  );
}

/** Home: the terminals, next to the board and the charts. */
export function TeamView(): ReactNode {
  const { t } = useTranslation();
  const terminals = useQuery('terminal.list', {});
  const saved = useQuery('terminal.layout', {});
  const sideOpen = useSideColumn(({ open }) => open);
  const error = terminals.error ?? saved.error;
  useEffect(shareColors, []);
  return (
    <div className="flex h-full">
      <h1 className="sr-only">{t('team.title')}</h1>
      {terminals.data && saved.data ? (
        <Tiles terminals={terminals.data} saved={saved.data.layout} />
      ) : (
        <div className="flex-1">
          <Loading error={error} />
        </div>
      )}
      {sideOpen && <SideColumn />}
    </div>
  );
}
