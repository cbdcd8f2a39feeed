import type { TFunction } from 'i18next';
import type { AttentionItem } from '../../shared/api/attention';
import { hubWords, outputWords } from '../i18n/hub-words';

/** The kinds whose detail begins with a line of the hub's own. Any other is shown to the letter. */
const WORDED = /^(cap|disk|task_late|trigger_cycle|mail_failed|agent_down|contract|status_edit|landing_)/;

export function kindOf(t: TFunction, { kind }: AttentionItem): string {
  return t(`attention.kind.${kind}`, { defaultValue: t('attention.title') });
}

export function detailOf({ kind, detail = '' }: AttentionItem): string {
  return WORDED.test(kind) ? outputWords(detail.replace(/^.*/, hubWords)) : detail;
}

/** A kind may name an answer its own way: to approve what fails a check is to commit it anyway. */
export function answerOf(t: TFunction, { kind }: AttentionItem, action: string): string {
  return t(`attention.action.${action}`, { context: kind, defaultValue: action });
}
