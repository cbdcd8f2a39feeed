import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { setParams, useParams } from '../app/navigation';
import { useQuery } from '../hub';
import { Button, Input, Page, Select, Tabs, useAgentNames } from '../ui';
import { Chain, Feed } from './events';
import { MailTable } from './mail-table';

const TABS = ['events', 'mail', 'failed'] as const;

function Filters(): ReactNode {
  const { t } = useTranslation();
  const { task = '', agent = '', message } = useParams();
  const agents = useAgentNames().map((name) => ({ value: name, label: name }));
  return (
    <>
      {(task || agent || message) && (
        <Button variant="ghost" icon={X} onClick={() => setParams({ task: '', agent: '', message: '' })}>
          {t('activity.clear')}
        </Button>
      )}
      <Input
        aria-label={t('activity.task')}
        placeholder={t('activity.taskHint')}
        value={task}
        onChange={(event) => setParams({ task: event.target.value.trim(), message: '' })}
        className="w-40"
      />
      <Select
        aria-label={t('activity.agent')}
        value={agent}
        onChange={(name) => setParams({ agent: name })}
        options={[{ value: '', label: t('activity.everyone') }, ...agents]}
        className="w-36"
      />
    </>
  );
}

export function ActivityView(): ReactNode {
  const { t } = useTranslation();
  const { task, agent, message, tab: asked } = useParams();
  const tab = TABS.find((name) => name === asked) ?? 'events';
  const failed = useQuery('message.list', { state: 'failed' }).data?.length;
  const events =
    task || message ? (
      <Chain of={message ? { message } : { task }} agent={agent} />
    ) : (
      <Feed key={agent} agent={agent} />
    );
  return (
    <Page title={t('activity.title')} actions={<Filters />}>
      <Tabs
        label={t('activity.title')}
        value={tab}
        onChange={(next) => setParams({ tab: next })}
        listClassName="px-4"
        options={TABS.map((value) => ({
          value,
          label: t(`activity.tab.${value}`),
          count: value === 'failed' ? failed : undefined,
        }))}
      >
        {tab === 'events' ? events : <MailTable task={task} agent={agent} onlyFailed={tab === 'failed'} />}
      </Tabs>
    </Page>
  );
}
