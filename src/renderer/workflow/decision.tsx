import { Check, Play, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FeatureView } from '../../shared/feature';
import { wordWait } from '../board/wording';
import { useCommand, useQuery } from '../hub';
import { Button, ErrorNote, FormDialog, Notice } from '../ui';
import { TextDialog } from './dialogs';

/** The key of the sentence that says what happens now. */
function standingOf({ status, step, reviewsDueAt, reviews, report, design }: FeatureView): string {
  if (status === 'failed' || status === 'cancelled') return status;
  if (step === null) return report ? 'built' : 'paused';
  if (step === 'confirm' && design === null) return 'confirmPlan';
  if (step !== 'design') return step;
  if (reviewsDueAt !== null) return 'reviewing';
  return reviews.length > 0 || design !== null ? 'revising' : step;
}

const TONES = { failed: 'danger', confirm: 'warn', confirmPlan: 'warn', built: 'ok' } as const;

/** What a feature waits for, with what the person can do about it. */
export function Decision({ feature }: { feature: FeatureView }): ReactNode {
  const { t } = useTranslation();
  const { id: task, status, design, reviews, waiting, wanted } = feature;
  const approve = useCommand('task.approve');
  const run = useCommand('workflow.run');
  const retry = useCommand('workflow.retry');
  const sendBack = useCommand('landing.send_back');
  const amend = useCommand('workflow.amend');
  const cancel = useCommand('task.update');
  const [dialog, setDialog] = useState<'sendBack' | 'amend' | 'cancel'>();
  const onClose = (): void => setDialog(undefined);
  const standing = standingOf(feature);
  const names = reviews.flatMap(({ agent, verdict }) => (verdict === 'waiting' ? agent : [])).join(', ');
  const card = useQuery('task.show', { task }).data;
  const delays = card?.waits
    .filter(({ kind }) => status === 'todo' || kind === 'flag')
    .map((wait) => wordWait(t, card, wait))
    .join(' · ');
  const opener = (name: NonNullable<typeof dialog>): ReactNode => (
    <Button size="sm" onClick={() => setDialog(name)}>
      {t(`workflow.${name}`)}
    </Button>
  );

  const actions = (
    <div className="flex gap-1.5">
      {['todo', 'doing', 'review'].includes(status) && opener('cancel')}
      {standing === 'confirm' && opener('amend')}
      {standing === 'confirm' && opener('sendBack')}
      {status === 'review' && (
        <Button size="sm" variant="primary" icon={Check} busy={approve.pending} onClick={() => approve.run({ task })}>
          {t('workflow.approve')}
        </Button>
      )}
      {standing === 'paused' && !wanted.includes('execute') && (
        <Button size="sm" variant="primary" icon={Play} busy={run.pending} onClick={() => run.run({ task })}>
          {t('workflow.goOn')}
        </Button>
      )}
      {standing === 'failed' && (
        <Button size="sm" icon={RotateCw} busy={retry.pending} onClick={() => retry.run({ feature: task })}>
          {t('workflow.retry')}
        </Button>
      )}
    </div>
  );
  return (
    <>
      <Notice tone={TONES[standing as keyof typeof TONES] ?? 'neutral'} action={actions}>
        {t(`workflow.now.${standing}`, { names })}
        <div className="text-xs">{status === 'failed' && !feature.report ? waiting : delays}</div>
      </Notice>
      <ErrorNote error={approve.error ?? run.error ?? retry.error} />
      {dialog === 'sendBack' && (
        <TextDialog
          title={t('workflow.whatToChange')}
          submit={t('workflow.send')}
          command={sendBack}
          onSubmit={(text) => sendBack.run({ task, text })}
          onClose={onClose}
        />
      )}
      {dialog === 'amend' && (
        <TextDialog
          title={t('workflow.step.design')}
          submit={t('ui.save')}
          initial={design ?? ''}
          command={amend}
          onSubmit={(text) => amend.run({ feature: task, text })}
          onClose={onClose}
        />
      )}
      {dialog === 'cancel' && (
        <FormDialog
          danger
          title={t('workflow.cancelTitle', { id: task })}
          description={t('workflow.cancelHint')}
          submit={t('workflow.cancelSubmit')}
          command={cancel}
          onSubmit={() => cancel.run({ task, status: 'cancelled' })}
          onClose={onClose}
        />
      )}
    </>
  );
}
