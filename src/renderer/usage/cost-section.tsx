import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { CapUse, Spent } from '../../shared/api/usage';
import { useQuery } from '../hub';
import {
  AgentName,
  Card,
  ErrorNote,
  formatCount,
  formatDuration,
  formatSpent,
  ProgressBar,
  Section,
  Table,
} from '../ui';
import { amountOf } from './amounts';

/** A cap is worth showing once this share of it is used. */
const NEAR = 0.5;

type Row = Spent & { agent: string | null };

function Cost({ spent: { costUsd, unpricedTokens } }: { spent: Spent }): ReactNode {
  const { t } = useTranslation();
  if (costUsd === null) return <span className="text-faint">{t('usage.unknown')}</span>;
  return formatSpent(costUsd, unpricedTokens);
}

function Cap({ cap: { measure, used, limit } }: { cap: CapUse }): ReactNode {
  const { t } = useTranslation();
  const label = t('usage.capUse', { percent: Math.floor((100 * used) / limit), amount: amountOf(t, measure, limit) });
  return (
    <div className="flex flex-col gap-1 text-xs text-muted tabular-nums">
      {label}
      <ProgressBar
        percent={(100 * used) / limit}
        label={label}
        color={used >= limit ? 'var(--color-warn)' : undefined}
      />
    </div>
  );
}

/** What a task has used, by agent. It draws nothing before any work. */
export function CostSection({ task }: { task: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('usage.report', { task });
  if (!data?.agents.length) return <ErrorNote error={error} />;
  const { agents, total, caps } = data;
  const rows: Row[] = agents.length > 1 ? [...agents, { ...total, agent: null }] : agents;
  const tokens = (row: Row): ReactNode => (
    <span
      title={t('usage.split', {
        input: formatCount(row.input),
        output: formatCount(row.output),
        cached: formatCount(row.cached),
      })}
    >
      {formatCount(row.tokens || null)}
    </span>
  );
  return (
    <Section
      title={t('usage.cost')}
      hint={total.unpricedTokens > 0 && t('usage.unpriced', { tokens: formatCount(total.unpricedTokens) })}
    >
      <Card className="overflow-hidden">
        <Table<Row>
          label={t('usage.cost')}
          rows={rows}
          rowKey={({ agent }) => agent ?? ''}
          columns={[
            { header: t('usage.agent'), cell: ({ agent }) => (agent ? <AgentName name={agent} /> : t('usage.total')) },
            { header: t('usage.turns'), numeric: true, cell: ({ turns }) => formatCount(turns) },
            { header: t('usage.time'), numeric: true, cell: ({ ms }) => formatDuration(ms) },
            { header: t('usage.tokens'), numeric: true, cell: tokens },
            { header: t('usage.cost'), numeric: true, cell: (row) => <Cost spent={row} /> },
          ]}
        />
      </Card>
      {caps
        .filter(({ used, limit }) => used >= limit * NEAR)
        .map((cap) => (
          <Cap key={cap.measure} cap={cap} />
        ))}
    </Section>
  );
}
