import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Output } from '../../shared/api';
import { TaskLink } from '../app/task-link';
import { type QueryResult, useQuery } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { AgentName, Badge, EmptyState, Loading, Table, Time } from '../ui';

const MOST_SHOWN = 200;

export function useViolations(): QueryResult<Output<'violation.list'>> {
  return useQuery('violation.list', { limit: MOST_SHOWN });
}

export function ViolationsTab(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useViolations();
  if (!data) return <Loading error={error} />;
  if (data.length === 0) {
    return <EmptyState icon={ShieldCheck} title={t('status.noViolations')} hint={t('status.noViolationsHint')} />;
  }
  return (
    <>
      <Table
        label={t('status.tab.violations')}
        rows={data}
        rowKey={({ seq }) => seq}
        columns={[
          { header: t('status.time'), cell: ({ at }) => <Time at={at} seconds className="text-muted" /> },
          { header: t('status.by'), cell: ({ agent }) => <AgentName name={agent} /> },
          {
            header: t('status.broken'),
            cell: ({ kind, task }) => (
              <div className="flex gap-1.5">
                <Badge tone="warn">{t(`status.kind.${kind}`, { defaultValue: kind })}</Badge>
                {task && <TaskLink id={task} />}
              </div>
            ),
          },
          {
            header: t('status.what'),
            className: 'w-2/3 wrap-anywhere',
            cell: ({ detail, allowed }) => (
              <>
                <p>{hubWords(detail)}</p>
                <p className="text-xs text-muted">{hubWords(allowed ?? '')}</p>
              </>
            ),
          },
        ]}
      />
      {data.length === MOST_SHOWN && <p className="border-t p-4 text-muted">{t('status.olderViolations')}</p>}
    </>
  );
}
