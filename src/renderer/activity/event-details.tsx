import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { LoggedEvent } from '../../shared/api/hub';
import { openTask, setParams } from '../app/navigation';
import { AgentName, Button, formatDate, IconButton } from '../ui';
import { describe, textOf } from './describe';

export function EventDetails({ event, onClose }: { event: LoggedEvent; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { seq, at, type, actor, via, data } = event;
  const [task, message] = [textOf(data.task), textOf(data.message)];
  const facts = Object.entries({ event: `#${seq} ${type}`, ...data }).filter(([, value]) => textOf(value));
  return (
    <aside aria-label={t('activity.details')} className="flex w-[clamp(22rem,30vw,36rem)] flex-col gap-3 border-l p-4">
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold wrap-anywhere">{describe(t, event).label}</h2>
          <p className="mt-1 flex flex-wrap items-center gap-x-2 text-xs text-muted tabular-nums">
            <AgentName name={actor} />
            {via && <span>{t('activity.via')}</span>}
            {formatDate(at, { dateStyle: 'medium', timeStyle: 'medium' })}
          </p>
        </div>
        <IconButton size="sm" icon={X} label={t('ui.close')} onClick={onClose} />
      </div>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {task && (
          <>
            <Button size="sm" onClick={() => setParams({ task, message: '', agent: '' })}>
              {t('activity.traceTask', { task })}
            </Button>
            <Button size="sm" onClick={() => openTask(task)}>
              {t('activity.openCard')}
            </Button>
          </>
        )}
        {message && (
          <Button size="sm" onClick={() => setParams({ message, task: '', agent: '' })}>
            {t('activity.traceMessage')}
          </Button>
        )}
      </div>
      <dl
        tabIndex={0}
        className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 overflow-y-auto border-t pt-3 font-mono text-xs"
      >
        {facts.map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-faint">{name}</dt>
            <dd className="whitespace-pre-wrap wrap-anywhere">{textOf(value)}</dd>
          </Fragment>
        ))}
      </dl>
    </aside>
  );
}
