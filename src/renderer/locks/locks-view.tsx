import { Lock, LockOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { HeldLock } from '../../shared/api/locks';
import { HUMAN } from '../../shared/names';
import { TaskLink } from '../app/task-link';
import { useCommand, useQuery } from '../hub';
import {
  AgentName,
  Badge,
  Button,
  CodeText,
  EmptyState,
  ErrorNote,
  Loading,
  Page,
  SearchInput,
  Table,
  Time,
} from '../ui';
import { LockDialog, ReleaseDialog } from './dialogs';

/** The files need the room more than a long name does. */
const NAME = 'max-w-32 2xl:max-w-56';

function Waiters({ lock }: { lock: HeldLock }): ReactNode {
  return (
    <ol className="flex flex-wrap gap-x-3 gap-y-1">
      {lock.waiters.map(({ agent, task, at }) => (
        <li key={`${task} ${at}`} className="flex items-center gap-1.5">
          <AgentName name={agent} className={NAME} />
          {task !== HUMAN && <TaskLink id={task} />}
        </li>
      ))}
    </ol>
  );
}

export function LocksView(): ReactNode {
  const { t } = useTranslation();
  const { data, error, loading } = useQuery('lock.list', {});
  const releaseOwn = useCommand('lock.release', { toast: true });
  const [filter, setFilter] = useState('');
  const [locking, setLocking] = useState(false);
  const [breaking, setBreaking] = useState<HeldLock>();
  const locks = data ?? [];
  const matching = locks
    .filter(({ pattern, agent, task }) =>
      `${pattern} ${agent} ${task}`.toLowerCase().includes(filter.trim().toLowerCase()),
    )
    .sort((a, b) => b.waiters.length - a.waiters.length);
  const waiting = new Set(locks.flatMap(({ waiters }) => waiters.map(({ task }) => task))).size;
  const release = (lock: HeldLock): unknown =>
    lock.agent === HUMAN ? releaseOwn.run({ task: lock.task, files: [lock.pattern] }) : setBreaking(lock);

  const lockButton = (
    <Button icon={Lock} onClick={() => setLocking(true)}>
      {t('locks.lock')}
    </Button>
  );
  const actions = locks.length > 0 && (
    <>
      <SearchInput label={t('locks.filter')} value={filter} onChange={setFilter} />
      {lockButton}
    </>
  );
  return (
    <Page
      title={t('locks.title')}
      hint={locks.length > 0 && t('locks.summary', { held: locks.length, waiting })}
      actions={actions}
    >
      <ErrorNote error={error} className="m-4" />
      {loading && <Loading />}
      {data?.length === 0 && (
        <EmptyState icon={LockOpen} title={t('locks.none')} hint={t('locks.noneHint')}>
          {lockButton}
        </EmptyState>
      )}
      {locks.length > 0 && (
        <Table
          label={t('locks.title')}
          rows={matching}
          rowKey={({ task, pattern }) => `${task} ${pattern}`}
          columns={[
            {
              header: t('locks.files'),
              cell: ({ pattern }) => <CodeText text={pattern} />,
              className: 'w-2/5',
            },
            { header: t('locks.holder'), cell: ({ agent }) => <AgentName name={agent} className={NAME} /> },
            { header: t('locks.task'), cell: ({ task }) => task !== HUMAN && <TaskLink id={task} /> },
            { header: t('locks.taken'), cell: ({ cause }) => <Badge>{t(`locks.cause.${cause}`)}</Badge> },
            { header: t('locks.since'), cell: ({ at }) => <Time at={at} className="text-muted" /> },
            { header: t('locks.waiting'), cell: (lock) => <Waiters lock={lock} /> },
            {
              header: t('locks.release'),
              numeric: true,
              hideHeader: true,
              cell: (lock) => (
                <Button
                  size="sm"
                  aria-label={t('locks.releaseFiles', { files: lock.pattern })}
                  onClick={() => release(lock)}
                >
                  {t('locks.release')}
                </Button>
              ),
            },
          ]}
        />
      )}
      {locks.length > 0 && matching.length === 0 && (
        <p className="p-8 text-center text-muted">{t('app.nothingFound')}</p>
      )}
      {locking && <LockDialog onClose={() => setLocking(false)} />}
      {breaking && <ReleaseDialog lock={breaking} onClose={() => setBreaking(undefined)} />}
    </Page>
  );
}
