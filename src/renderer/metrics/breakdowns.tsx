import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { MetricsOverview, Spending } from '../../shared/api/metrics';
import { openTask } from '../app/navigation';
import {
  AgentName,
  formatCost,
  formatCount,
  formatDate,
  formatPercent,
  Notice,
  useAgentColor,
  whenInSight,
} from '../ui';
import { bucketAxis } from './axis';
import { Bars, Panel } from './panel';
import { Trend } from './trend';

interface Props {
  overview: MetricsOverview;
}

export function Shares({ overview: { agents, dominant, week, total } }: Props): ReactNode {
  const { t } = useTranslation();
  const colorOf = useAgentColor();
  const bars = agents
    .toSorted((a, b) => b.changes - a.changes)
    .map(({ agent, share, changes }) => ({
      key: agent,
      label: <AgentName name={agent} />,
      fraction: share ?? 0,
      color: colorOf(agent),
      figure: formatPercent(share),
      note: formatCount(changes),
    }));
  return (
    <Panel title={t('metrics.shares')} empty={!total.status_changes && !week && t('metrics.entropy.empty')}>
      <Bars bars={bars} />
      {dominant && <Notice tone="warn">{t('metrics.dominant', { agent: dominant })}</Notice>}
      {week && (
        <p className="mt-auto border-t pt-2 text-xs text-muted tabular-nums">
          {t('metrics.week', { mean: week.mean.toFixed(2), deviation: week.deviation.toFixed(2), count: week.days })}
        </p>
      )}
    </Panel>
  );
}

interface Spender extends Spending {
  key: string;
  label: ReactNode;
  color?: string;
}

/** Bars are by cost only where every spender has one: an unknown cost must not look like a small one. */
function SpendingPanel({ title, spenders }: { title: string; spenders: Spender[] }): ReactNode {
  const { t } = useTranslation();
  const priced = spenders.every(({ tokens, costUsd }) => tokens === 0 || costUsd !== null);
  const amountOf = ({ tokens, costUsd }: Spending): number => (priced ? (costUsd ?? 0) : tokens);
  const most = Math.max(...spenders.map(amountOf)) || 1;
  const bars = spenders
    .toSorted((a, b) => amountOf(b) - amountOf(a))
    .map((spender) => ({
      ...spender,
      fraction: amountOf(spender) / most,
      figure: spender.costUsd === null && spender.tokens > 0 ? t('metrics.unknown') : formatCost(spender.costUsd),
      note: t('metrics.tokens', { tokens: formatCount(spender.tokens) }),
    }));
  return (
    <Panel title={title} empty={spenders.every(({ tokens, costUsd }) => !tokens && !costUsd) && t('metrics.noCost')}>
      <Bars bars={bars} />
    </Panel>
  );
}

export function Costs({ overview: { agents, tasks } }: Props): ReactNode {
  const { t } = useTranslation();
  const colorOf = useAgentColor();
  const byAgent = agents.map((row) => ({
    ...row,
    key: row.agent,
    label: <AgentName name={row.agent} />,
    color: colorOf(row.agent),
  }));
  const byTask = tasks.map((row) => ({
    ...row,
    key: row.task,
    label: (
      <button
        type="button"
        title={row.title}
        className="truncate rounded hover:text-accent"
        onClick={() => openTask(row.task)}
      >
        <span className="text-faint tabular-nums">{row.task}</span> {row.title}
      </button>
    ),
  }));
  return (
    <>
      <SpendingPanel title={t('metrics.costByAgent')} spenders={byAgent} />
      <SpendingPanel title={t('metrics.costByTask')} spenders={byTask} />
    </>
  );
}

const TOP_SCORE = 10;

export function Quality({ overview: { reviews, items } }: Props): ReactNode {
  const { t } = useTranslation();
  // A chart is slow to draw, and this one mostly starts below the window's edge.
  const [seen, setSeen] = useState(false);
  const nameOf = (index: number): string => {
    const review = reviews[index];
    return review ? `${review.task} · ${formatDate(review.at, { month: 'short', day: 'numeric' })}` : '';
  };
  const bars = items.map(({ item, asked, passed }) => ({
    key: item,
    label: (
      <span title={item} className="truncate">
        {item}
      </span>
    ),
    fraction: passed / asked,
    color: passed / asked < 0.75 ? 'var(--color-warn)' : 'var(--color-ok)',
    figure: formatPercent(passed / asked),
    note: `${passed}/${asked}`,
  }));
  return (
    <>
      <Panel title={t('metrics.scores')} className="col-span-2" empty={reviews.length === 0 && t('metrics.noReviews')}>
        <div ref={seen ? undefined : whenInSight(() => setSeen(true))} className="min-h-36 flex-1">
          {seen && (
            <Trend
              label={t('metrics.scores')}
              points={reviews.map(({ score }, x) => ({ x, value: score }))}
              axis={bucketAxis([...reviews.keys()], nameOf)}
              format={String}
              color="var(--color-accent)"
              top={TOP_SCORE}
            />
          )}
        </div>
      </Panel>
      <Panel title={t('metrics.items')} empty={items.length === 0 && t('metrics.noItems')}>
        <Bars bars={bars} />
      </Panel>
    </>
  );
}
