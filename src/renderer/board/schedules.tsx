import { CalendarClock, Plus, Trash2 } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ScheduleView } from '../../shared/api/tasks';
import { useCommand, useQuery } from '../hub';
import {
  AgentName,
  Button,
  EmptyState,
  Field,
  FormDialog,
  IconButton,
  Input,
  Loading,
  Table,
  Textarea,
  Time,
} from '../ui';
import { OwnerSelect } from './owner-select';

function ScheduleForm({ taken, onClose }: { taken: readonly string[]; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('config.set');
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [draft, setDraft] = useState({ name: '', title: '', brief: '', cron: '0 9 * * 1-5', timezone, to: '' });
  const bind = (key: keyof typeof draft) => ({
    value: draft[key],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [key]: event.target.value }),
  });
  const { name, ...schedule } = draft;
  const value = Object.fromEntries(Object.entries(schedule).filter(([, text]) => text));
  const clash = taken.includes(name.trim());
  return (
    <FormDialog
      title={t('board.schedule.new')}
      submit={t('ui.save')}
      command={set}
      onClose={onClose}
      onSubmit={async () => (clash ? undefined : set.run({ changes: [{ path: ['schedules', name.trim()], value }] }))}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label={t('board.schedule.name')} error={clash ? t('board.schedule.taken') : undefined}>
          <Input required placeholder="standup" {...bind('name')} />
        </Field>
        <Field label={t('board.field.owner')}>
          <OwnerSelect none={t('board.byRouting')} value={draft.to} onChange={(to) => setDraft({ ...draft, to })} />
        </Field>
        <Field label={t('board.schedule.cron')} hint={t('board.schedule.cronHint')}>
          <Input required className="font-mono" {...bind('cron')} />
        </Field>
        <Field label={t('board.schedule.timezone')}>
          <Input {...bind('timezone')} />
        </Field>
      </div>
      <Field label={t('board.field.title')}>
        <Input required {...bind('title')} />
      </Field>
      <Field label={t('board.field.brief')}>
        <Textarea {...bind('brief')} />
      </Field>
    </FormDialog>
  );
}

function RemoveSchedule({ name }: { name: string }): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('config.set');
  const [asking, setAsking] = useState(false);
  const label = t('board.schedule.removeNamed', { name });
  return (
    <>
      <IconButton size="sm" icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          danger
          title={label}
          description={t('board.schedule.removeHint')}
          submit={t('board.schedule.remove')}
          command={set}
          onClose={() => setAsking(false)}
          onSubmit={() => set.run({ changes: [{ path: ['schedules', name] }] })}
        />
      )}
    </>
  );
}

export function Schedules(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('task.schedules', {});
  const [adding, setAdding] = useState(false);
  if (!data) return <Loading error={error} />;
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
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
              { header: t('board.schedule.name'), cell: ({ name }) => name, className: 'font-medium' },
              { header: t('board.field.title'), cell: ({ title }) => title, className: 'wrap-anywhere' },
              {
                header: t('board.field.owner'),
                cell: ({ to }) => (to ? <AgentName name={to} /> : t('board.byRouting')),
              },
              { header: t('board.schedule.cron'), cell: ({ cron }) => <code className="text-xs">{cron}</code> },
              { header: t('board.schedule.timezone'), cell: ({ timezone }) => timezone ?? t('board.schedule.local') },
              { header: t('board.schedule.next'), cell: ({ next }) => next && <Time at={next} /> },
              { header: t('board.schedule.remove'), cell: ({ name }) => <RemoveSchedule name={name} />, numeric: true },
            ]}
          />
          <div className="flex items-center gap-3 border-t p-4 text-xs text-faint">
            {add}
            {t('board.schedule.hint')}
          </div>
        </>
      )}
      {adding && <ScheduleForm taken={data.map(({ name }) => name)} onClose={() => setAdding(false)} />}
    </>
  );
}
