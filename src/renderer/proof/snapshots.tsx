import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Snapshot } from '../../shared/api/git';
import { useCommand, useQuery } from '../hub';
import { Button, Section, Time, toast } from '../ui';
import { LIST } from './fold';

const MOST_NAMED = 30;

function Row({ snapshot: { id, at, reason, worktree, paths } }: { snapshot: Snapshot }): ReactNode {
  const { t } = useTranslation();
  const restore = useCommand('snapshot.restore', { toast: true });
  const run = async (): Promise<void> => {
    const outcome = await restore.run({ snapshot: id });
    if (outcome) toast.ok(t('proof.restored', { count: outcome.restored.length }));
  };
  const named = paths.slice(0, MOST_NAMED);
  return (
    <li className="flex items-center gap-2 py-1.5 pr-2 pl-2.5">
      <div className="min-w-0 flex-1">
        <p>{t(`proof.snapshot.${reason}`, { worktree })}</p>
        <p title={named.join('\n')} className="truncate text-xs text-faint">
          {t('proof.files', { count: paths.length })} · {named.join(', ')}
        </p>
      </div>
      <Time at={at} className="text-xs text-faint" />
      <Button size="sm" icon={History} busy={restore.pending} onClick={run}>
        {t('proof.restore')}
      </Button>
    </li>
  );
}

export function Snapshots({ task }: { task: string }): ReactNode {
  const { t } = useTranslation();
  const snapshots = useQuery('snapshot.list', { task }).data ?? [];
  if (snapshots.length === 0) return null;
  return (
    <Section title={t('proof.snapshots')} hint={t('proof.snapshotsHint')}>
      <ul className={LIST}>
        {snapshots.map((snapshot) => (
          <Row key={snapshot.id} snapshot={snapshot} />
        ))}
      </ul>
    </Section>
  );
}
