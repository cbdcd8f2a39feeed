import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { HeldLock } from '../../shared/api/locks';
import { useCommand } from '../hub';
import { Field, FormDialog, Textarea } from '../ui';

export function LockDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const lock = useCommand('lock.acquire');
  const [text, setText] = useState('');
  const files = text.split('\n').flatMap((line) => line.trim() || []);
  return (
    <FormDialog
      title={t('locks.lock')}
      description={t('locks.lockHint')}
      submit={t('locks.lock')}
      command={lock}
      onSubmit={() => lock.run({ files })}
      onClose={onClose}
    >
      <Field label={t('locks.files')} hint={t('locks.filesHint')}>
        <Textarea
          required
          className="font-mono"
          placeholder="src/billing/**"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}

export function ReleaseDialog({ lock, onClose }: { lock: HeldLock; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const release = useCommand('lock.release');
  return (
    <FormDialog
      danger
      title={t('locks.releaseFiles', { files: lock.pattern })}
      description={t('locks.releaseHint', { agent: lock.agent, task: lock.task })}
      submit={t('locks.release')}
      command={release}
      onSubmit={() => release.run({ task: lock.task, files: [lock.pattern] })}
      onClose={onClose}
    />
  );
}
