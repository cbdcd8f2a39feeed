import { CalendarClock, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ScheduleView } from '../../shared/api/tasks';
import type { TeamConfig } from '../../shared/config/team';
import { useQuery } from '../hub';
import { useEntries } from '../settings/entries';
import { SCHEDULES } from '../settings/forms';
import { AgentName, Button, EmptyState, Loading, Table, Time } from '../ui';

function ScheduleTable({ config }: { config: TeamConfig }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('task.schedules', {});
  const entries = useEntries(SCHEDULES, config);
  if (!data) return <Loading error={error} />;
  const add = (
    <Button icon={Plus} onClick={entries.add}>
      {t('board.schedule.new')}
    </Button>
  );
  return (
    <>
      {data.length === 0 ? (
        <EmptyState icon={CalendarClock} title={t('board.schedule.empty')} hint={t('board.schedule.hint')}>
          {add}
        </EmptyState>
      ) : (
        <>
          <Table<ScheduleView>
            label={t('board.mode.schedules')}
            rows={data}
            rowKey={({ name }) => name}
            columns={[
              { header: t('settings.name'), cell: ({ name }) => name, className: 'font-medium' },
              { header: t('board.field.title'), cell: ({ title }) => title, className: 'wrap-anywhere' },
              {
                header: t('board.field.owner'),
                cell: ({ to }) => (to ? <AgentName name={to} /> : t('board.byRouting')),
              },
              {
                header: t('board.schedule.cron'),
                cell: ({ cron }) => <code className="text-xs whitespace-nowrap">{cron}</code>,
              },
              { header: t('board.schedule.timezone'), cell: ({ timezone }) => timezone ?? t('board.schedule.local') },
              { header: t('board.schedule.next'), cell: ({ next }) => next && <Time at={next} /> },
              { header: t('ui.actions'), hideHeader: true, cell: ({ name }) => entries.buttonsOf(name) },
            ]}
          />
          <div className="flex items-center gap-3 border-t p-4 text-xs text-faint">
            {add}
            {t('board.schedule.hint')}
          </div>
        </>
      )}
      {entries.dialog}
    </>
  );
}

export function Schedules(): ReactNode {
  const { data, error } = useQuery('config.get', {});
  return data ? <ScheduleTable config={data.config} /> : <Loading error={error} />;
}
