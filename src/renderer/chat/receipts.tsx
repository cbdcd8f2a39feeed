import { clsx } from 'clsx';
import { Check, CheckCheck, CirclePause, CircleX, Clock, ListOrdered, type LucideIcon, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { AskState, ChatPost } from '../../shared/api/chat';
import { wordMailWait } from '../agents/mail';

const LOOKS: Record<AskState, [LucideIcon, string?]> = {
  held: [ListOrdered],
  queued: [Clock],
  sent: [Clock],
  paused: [CirclePause, 'text-warn'],
  thinking: [Check],
  answered: [CheckCheck, 'text-ok'],
  silent: [Check],
  failed: [CircleX, 'text-danger'],
  skipped: [Minus],
};

function Receipt({ agent, state, why }: ChatPost['receipts'][number]): ReactNode {
  const { t } = useTranslation();
  const [Icon, color] = LOOKS[state];
  const reason = why && wordMailWait(t, why);
  return (
    <li className="flex items-center gap-1">
      <Icon className={clsx('size-3', color)} />
      {t(`chat.receipt.${reason ? 'waiting' : state}`, { agent, reason })}
    </li>
  );
}

/** How far each agent that a message woke has come. Those who left it to another are not worth a word. */
export function Receipts({ receipts }: Pick<ChatPost, 'receipts'>): ReactNode {
  const { t } = useTranslation();
  const taken = receipts.filter(({ state }) => state !== 'skipped');
  if (receipts.length === 0) return null;
  return (
    <ul aria-label={t('chat.receipts')} className="mt-0.5 flex flex-wrap gap-x-3 text-2xs text-faint">
      {(taken.length > 0 ? taken : receipts).map((receipt, step) => (
        <Receipt key={`${step} ${receipt.agent}`} {...receipt} />
      ))}
    </ul>
  );
}
