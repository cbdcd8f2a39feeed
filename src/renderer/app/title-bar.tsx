import { clsx } from 'clsx';
import { GitBranch, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { StopAll } from '../agents/stop-all';
import { NeedsYou } from '../attention/needs-you';
import { useQuery } from '../hub';
import { Button, formatCount, formatSpent, Tooltip } from '../ui';
import { PALETTE_KEYS, paletteAction } from './actions';
import { KeyCaps } from './key-caps';
import logo from './logo.svg';
import { navigate } from './navigation';

function CostToday(): ReactNode {
  const { t } = useTranslation();
  const { cost_usd, tokens, unpriced_tokens } = useQuery('metrics.live', {}).data?.today ?? {};
  if (!tokens && !cost_usd) return null;
  return (
    <Tooltip content={!!unpriced_tokens && t('app.unpriced', { tokens: formatCount(unpriced_tokens) })}>
      <Button variant="ghost" className="tabular-nums" onClick={() => navigate('metrics')}>
        {cost_usd == null
          ? t('app.tokensToday', { tokens: formatCount(tokens) })
          : t('app.costToday', { cost: formatSpent(cost_usd, unpriced_tokens) })}
      </Button>
    </Tooltip>
  );
}

/** Agents in mid-turn, and runs in the background. */
function useWorking(): number {
  const agents = useQuery('agent.list', {}).data?.filter(({ state }) => state === 'working') ?? [];
  const runs = useQuery('runs.list', {}).data?.filter(
    ({ state, runtime }) => state === 'running' && runtime !== 'terminal',
  );
  return agents.length + (runs?.length ?? 0);
}

export function TitleBar(): ReactNode {
  const { t } = useTranslation();
  const { data } = useQuery('hub.status', {});
  const waiting = useQuery('attention.list', {}).data?.length;
  const branch = useQuery('checkout.branch', {}).data;
  const project = data?.root.split(/[\\/]/).at(-1);
  const working = useWorking();
  return (
    <header className="grid h-10 shrink-0 grid-cols-[1fr_auto_1fr] items-center gap-3 pr-2 select-none">
      {project && <title>{`${waiting ? `(${waiting}) ` : ''}${project} · Bullpen`}</title>}
      <div className="flex min-w-0 items-center">
        <img src={logo} alt="Bullpen" className="mx-[18px] size-5" />
        <span title={data?.root} className="truncate font-semibold">
          {project}
        </span>
        {branch && (
          <span title={t('app.branch')} className="ml-3 flex min-w-0 items-center gap-1 text-muted">
            <GitBranch />
            <span className="truncate">{branch}</span>
          </span>
        )}
      </div>
      <div className="flex items-center gap-1">
        <Button variant="ghost" className="tabular-nums" onClick={() => navigate('team')}>
          <span className={clsx('size-2 rounded-full', working > 0 ? 'bg-ok' : 'border border-faint')} />
          {t('app.working', { count: working })}
        </Button>
        <NeedsYou />
      </div>
      <div className="flex items-center justify-end gap-1.5">
        <CostToday />
        <Button variant="ghost" icon={Search} onClick={paletteAction.run}>
          <span className="sr-only">{t('app.palette')}</span>
          <KeyCaps keys={PALETTE_KEYS} />
        </Button>
        <StopAll />
      </div>
    </header>
  );
}
