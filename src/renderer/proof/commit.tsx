import { GitCommitHorizontal, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Proof } from '../../shared/api/landing';
import { useCommand } from '../hub';
import { Badge, Button, FormDialog } from '../ui';

function RevertDialog({ task, branch, onClose }: { task: string; branch: string; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const revert = useCommand('landing.revert');
  return (
    <FormDialog
      danger
      title={t('proof.revertTitle', { task })}
      description={t('proof.revertHint', { branch })}
      submit={t('proof.revert')}
      command={revert}
      onSubmit={() => revert.run({ task })}
      onClose={onClose}
    />
  );
}

export function Commit({ proof: { task, commit } }: { proof: Proof }): ReactNode {
  const { t } = useTranslation();
  const [reverting, setReverting] = useState(false);
  if (!commit) return null;
  const { id, branch, revertedBy } = commit;
  return (
    <div className="flex min-h-10 items-center gap-2 rounded-lg border pr-2 pl-2.5">
      <GitCommitHorizontal className={revertedBy ? 'text-faint' : 'text-ok'} />
      <span className="min-w-0 truncate font-medium">{t('proof.committed', { branch })}</span>
      <code title={id} className="flex-1 text-xs text-muted">
        {id.slice(0, 7)}
      </code>
      {revertedBy ? (
        <Badge tone="warn">{t('proof.reverted', { commit: revertedBy.slice(0, 7) })}</Badge>
      ) : (
        <Button size="sm" icon={Undo2} onClick={() => setReverting(true)}>
          {t('proof.revert')}
        </Button>
      )}
      {reverting && <RevertDialog task={task} branch={branch} onClose={() => setReverting(false)} />}
    </div>
  );
}
