import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../shared/api/attention';
import type { Proof } from '../../shared/api/landing';
import { inert } from '../../shared/text';
import { answerOf, detailOf, kindOf } from '../attention/words';
import { useCommand, useQuery } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { Badge, Button, ErrorNote, Field, FormDialog, Spinner, Textarea } from '../ui';

/** Their details are the checks, the reviews and the diff that stand above. */
const SHOWN_ABOVE = ['landing_unproven', 'landing_review'];
/** The card already names its task. */
const TASK_PREFIX = /^\S+?(: |：)/;

/** Where it is the usual answer, something has failed, and the hub has words of its own to send. */
function SendBack({ proof: { task, comments }, primary }: { proof: Proof; primary?: boolean }): ReactNode {
  const { t } = useTranslation();
  const sendBack = useCommand('landing.send_back');
  const [text, setText] = useState<string>();
  const count = comments.filter(({ sent }) => !sent).length;
  return (
    <>
      <Button variant={primary ? 'primary' : 'secondary'} onClick={() => setText('')}>
        {count > 0 ? t('proof.sendBackWith', { count }) : t('proof.sendBack')}
      </Button>
      {text !== undefined && (
        <FormDialog
          title={t('proof.sendBackTitle', { task })}
          submit={t('proof.sendBack')}
          command={sendBack}
          onSubmit={() => sendBack.run({ task, text: text.trim() || undefined })}
          onClose={() => setText(undefined)}
        >
          <Field
            label={t('proof.whatToChange')}
            hint={count > 0 ? t('proof.commentsGoAlong', { count }) : primary && t('proof.failureGoesAlong')}
          >
            <Textarea
              autoFocus
              required={count === 0 && !primary}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </Field>
        </FormDialog>
      )}
    </>
  );
}

function Question({ item, proof }: { item: AttentionItem; proof: Proof }): ReactNode {
  const { t } = useTranslation();
  const answer = useCommand('attention.answer');
  const { key, kind, title, detail, actions } = item;
  const checkFailed = kind === 'landing_failing' && proof.checks.some(({ passed }) => !passed);
  return (
    <div className="flex flex-col gap-2">
      <p className="font-medium wrap-anywhere">
        <Badge tone="warn" className="mr-2">
          {kindOf(t, item)}
        </Badge>
        {inert(hubWords(title).replace(TASK_PREFIX, ''))}
      </p>
      {detail && !checkFailed && !SHOWN_ABOVE.includes(kind) && (
        <p className="max-h-24 overflow-y-auto text-xs whitespace-pre-wrap text-muted wrap-anywhere">
          {detailOf(item)}
        </p>
      )}
      <ErrorNote error={answer.error} />
      <div className="flex flex-wrap gap-1.5">
        {actions.map((action, index) =>
          action === 'send_back' ? (
            <SendBack key={action} proof={proof} primary={index === 0} />
          ) : (
            <Button
              key={action}
              variant={index === 0 ? 'primary' : 'secondary'}
              busy={answer.pending}
              onClick={() => answer.run({ key, action })}
            >
              {answerOf(t, item, action)}
            </Button>
          ),
        )}
      </div>
    </div>
  );
}

/** Nothing is asked of the person, who may still step in. */
function UnderWay({ proof }: { proof: Proof }): ReactNode {
  const { t } = useTranslation();
  const approve = useCommand('task.approve', { toast: true });
  const { task, stage } = proof;
  return (
    <div className="flex items-center gap-1.5">
      <p className="flex min-w-0 flex-1 items-center gap-2 text-muted">
        {(stage === 'checking' || stage === 'committing') && <Spinner />}
        {t(`proof.stage.${stage ?? 'asking'}`)}
      </p>
      <SendBack proof={proof} />
      {(stage === 'reviewing' || stage === null) && (
        <Button busy={approve.pending} onClick={() => approve.run({ task })}>
          {t('attention.action.approve')}
        </Button>
      )}
    </div>
  );
}

/** It stays in sight while the person reads the diff. */
export function Decisions({ proof }: { proof: Proof }): ReactNode {
  const { t } = useTranslation();
  const all = useQuery('attention.list', {}).data ?? [];
  const questions = all.filter(({ task, kind }) => task === proof.task && kind.startsWith('landing_'));
  if (questions.length === 0 && proof.status !== 'review') return null;
  return (
    <section
      aria-label={t('proof.decision')}
      className="sticky bottom-0 z-2 order-last -mx-5 -mb-4 flex flex-col gap-3 border-y border-line-strong bg-raised px-5 py-3"
    >
      {questions.map((item) => (
        <Question key={item.key} item={item} proof={proof} />
      ))}
      {questions.length === 0 && <UnderWay proof={proof} />}
    </section>
  );
}
