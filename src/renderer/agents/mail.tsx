import type { TFunction } from 'i18next';
import { Check, CheckCheck, CircleAlert, Clock, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MAIL_WAITS } from '../../shared/api/agents';
import type { Receipt } from '../../shared/api/bus';
import { useCommand } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { AgentMenu, Badge, Button, useAgentNames } from '../ui';

const LOOKS = {
  stored: { icon: Clock, tone: 'neutral' },
  delivered: { icon: Check, tone: 'accent' },
  processed: { icon: CheckCheck, tone: 'ok' },
  withdrawn: { icon: Undo2, tone: 'neutral' },
  failed: { icon: CircleAlert, tone: 'danger' },
} as const;

/** Why mail waits, in the person's language where the hub gave one of its usual reasons. */
export function wordMailWait(t: TFunction, why: string): string {
  const [code] = Object.entries(MAIL_WAITS).find(([, text]) => text === why) ?? [];
  return code ? t(`agents.wait.${code}`, { defaultValue: why }) : hubWords(why);
}

/** Withdrawn mail counts as failed for its sender, but there is nothing to retry. */
export function hasFailed({ state, withdrawn }: Receipt): boolean {
  return state === 'failed' && !withdrawn;
}

/** How far a message got with one recipient, and why no further. */
export function ReceiptState({ receipt: { state, withdrawn, why } }: { receipt: Receipt }): ReactNode {
  const { t } = useTranslation();
  const shown = withdrawn ? 'withdrawn' : state;
  return (
    <>
      <Badge {...LOOKS[shown]}>{t(`agents.receipt.${shown}`)}</Badge>
      <span className="min-w-0 flex-1 text-xs text-faint wrap-anywhere">{why && wordMailWait(t, why)}</span>
    </>
  );
}

/** For mail that did not reach `agent`. One who has left the team cannot be tried again. */
export function RetryButtons({ message, agent }: { message: string; agent: string }): ReactNode {
  const { t } = useTranslation();
  const retry = useCommand('message.retry', { toast: true });
  return (
    <>
      {useAgentNames().includes(agent) && (
        <Button size="sm" busy={retry.pending} onClick={() => retry.run({ message })}>
          {t('attention.action.retry')}
        </Button>
      )}
      <AgentMenu
        trigger={<Button size="sm">{t('attention.action.redirect')}</Button>}
        except={agent}
        onPick={(to) => retry.run({ message, to })}
      />
    </>
  );
}
