import { MailCheck, Mails, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Receipt, TrackedMessage } from '../../shared/api/bus';
import { oneLine } from '../../shared/text';
import { hasFailed, ReceiptState, RetryButtons } from '../agents/mail';
import { setParams } from '../app/navigation';
import { TaskLink } from '../app/task-link';
import { useQuery } from '../hub';
import { AgentName, Badge, EmptyState, IconButton, Loading, Table, Time } from '../ui';
import { gistOfMail } from './describe';

const MOST_SHOWN = 100;

function Receipts({ receipts }: { receipts: Receipt[] }): ReactNode {
  return receipts.map((receipt) => (
    <div key={receipt.agent} className="flex items-center gap-2">
      <AgentName name={receipt.agent} className="w-28 shrink-0 2xl:w-44" />
      <ReceiptState receipt={receipt} />
    </div>
  ));
}

function Actions({ message: { id, receipts } }: { message: TrackedMessage }): ReactNode {
  const { t } = useTranslation();
  const failed = receipts.find(hasFailed);
  return (
    <div className="flex justify-end gap-1.5">
      {failed && <RetryButtons message={id} agent={failed.agent} />}
      <IconButton
        size="sm"
        icon={Route}
        label={t('activity.traceMessage')}
        onClick={() => setParams({ tab: '', message: id, task: '', agent: '' })}
      />
    </div>
  );
}

interface MailTableProps {
  task?: string;
  agent?: string;
  onlyFailed: boolean;
}

/** The latest mail, with how far it got with each recipient. */
export function MailTable({ task, agent, onlyFailed }: MailTableProps): ReactNode {
  const { t } = useTranslation();
  const state = onlyFailed ? 'failed' : undefined;
  const { data, error } = useQuery('message.list', { task, agent, state, limit: MOST_SHOWN }, { keepPrevious: true });
  if (!data) return <Loading error={error} />;
  if (data.length === 0) {
    return onlyFailed ? (
      <EmptyState icon={MailCheck} title={t('activity.noFailed')} hint={t('activity.noFailedHint')} />
    ) : (
      <EmptyState icon={Mails} title={t('activity.noMail')} hint={t('activity.noMailHint')} />
    );
  }
  return (
    <>
      <Table
        label={t('activity.tab.mail')}
        // Mail to the whole team makes a tall row, whose text belongs at its top.
        className="[&_td]:align-top [&_td]:leading-6"
        rows={data}
        rowKey={({ id }) => id}
        columns={[
          { header: t('activity.sent'), cell: ({ at }) => <Time at={at} seconds className="text-xs text-faint" /> },
          {
            header: t('activity.from'),
            cell: ({ from }) => <AgentName name={from} className="max-w-28 2xl:max-w-44" />,
          },
          {
            header: t('activity.message'),
            className: 'w-1/2 max-w-0',
            cell: ({ type, task, text }) => (
              <div className="flex items-center gap-2">
                <Badge>{t(`activity.mailType.${type}`)}</Badge>
                {task && <TaskLink id={task} />}
                <span title={oneLine(text, 1000)} className="truncate">
                  {oneLine(gistOfMail(type, text), 300)}
                </span>
              </div>
            ),
          },
          { header: t('activity.to'), className: 'w-2/5', cell: ({ receipts }) => <Receipts receipts={receipts} /> },
          { header: t('ui.actions'), hideHeader: true, cell: (message) => <Actions message={message} /> },
        ]}
      />
      {data.length === MOST_SHOWN && (
        <p className="border-t p-4 text-muted">{t('activity.latest', { count: MOST_SHOWN })}</p>
      )}
    </>
  );
}
