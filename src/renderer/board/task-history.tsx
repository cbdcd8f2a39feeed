import { Mail } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Receipt, TrackedMessage } from '../../shared/api/bus';
import type { Task } from '../../shared/task';
import { hasFailed, ReceiptState, RetryButtons } from '../agents/mail';
import { useCommand } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { AgentName, Badge, Button, Card, EmptyState, ErrorNote, Input, Time } from '../ui';

export function TaskLog({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  const [note, setNote] = useState('');
  const update = useCommand('task.update');
  return (
    <>
      <ol className="grid grid-cols-[auto_auto_1fr] items-baseline gap-x-3 gap-y-1.5">
        {task.logs.map(({ at, by, text }, index) => (
          <li key={index} className="col-span-3 grid grid-cols-subgrid items-baseline">
            <Time at={at} seconds className="text-xs text-faint" />
            <AgentName name={by} className="max-w-28 text-xs text-muted" />
            <span className="whitespace-pre-wrap wrap-anywhere">{hubWords(text)}</span>
          </li>
        ))}
      </ol>
      <form
        className="flex gap-2"
        onSubmit={async (event) => {
          event.preventDefault();
          if (await update.run({ task: task.id, log: note })) setNote('');
        }}
      >
        <Input
          required
          className="flex-1"
          aria-label={t('board.note')}
          placeholder={t('board.note')}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <Button type="submit" busy={update.pending}>
          {t('board.addNote')}
        </Button>
      </form>
      <ErrorNote error={update.error} />
    </>
  );
}

function ReceiptLine({ message, receipt }: { message: string; receipt: Receipt }): ReactNode {
  const { agent, at } = receipt;
  return (
    <div className="flex min-h-8 items-center gap-2 border-t px-3 text-xs text-muted">
      <AgentName name={agent} className="shrink-0" />
      <ReceiptState receipt={receipt} />
      {hasFailed(receipt) && <RetryButtons message={message} agent={agent} />}
      <Time at={at} seconds className="text-faint" />
    </div>
  );
}

/** A task's mail, oldest first, with how far each recipient has got. */
export function Receipts({ mail }: { mail: readonly TrackedMessage[] }): ReactNode {
  const { t } = useTranslation();
  if (mail.length === 0) return <EmptyState icon={Mail} title={t('board.noMail')} hint={t('board.noMailHint')} />;
  return mail.toReversed().map(({ id, type, from, text, at, receipts }) => (
    <Card key={id}>
      <div className="flex items-center gap-2 px-3 pt-2 text-xs">
        <AgentName name={from} />
        <Badge>{t(`activity.mailType.${type}`)}</Badge>
        <span className="flex-1 font-mono text-faint">{id}</span>
        <Time at={at} seconds className="text-faint" />
      </div>
      <div className="max-h-64 overflow-y-auto px-3 py-2 whitespace-pre-wrap wrap-anywhere">{text}</div>
      {receipts.map((receipt) => (
        <ReceiptLine key={receipt.agent} message={id} receipt={receipt} />
      ))}
    </Card>
  ));
}
