import type { TFunction } from 'i18next';
import type { Card, Wait } from '../../shared/task';
import { wordMailWait } from '../agents/mail';
import { hubWords } from '../i18n/hub-words';

export function wordWait(t: TFunction, { owner }: Card, { kind, names, text }: Wait): string {
  const [first = '', second = ''] = names;
  if (kind === 'note') return hubWords(text);
  if (kind === 'flag') return hubWords(second);
  if (kind === 'mail') {
    return t(second ? 'board.wait.mailBecause' : 'board.wait.mail', { owner, why: wordMailWait(t, second) });
  }
  return t(`board.wait.${kind}`, { owner: owner ?? t('board.itsOwner'), names: names.join(', '), first, second });
}

/** The first line may be the hub's, and the rest is the run's output. */
export const wordFailure = (conclusion: string): string => conclusion.replace(/^.*/, hubWords);

/** The one line under a card's title: what it waits for, or else how it goes, why it came back or why it failed. */
export function remarkOf(t: TFunction, task: Card): string | null {
  const waits = task.waits.filter(({ kind }) => kind !== 'dispatch');
  if (waits.length > 0) return waits.map((wait) => wordWait(t, task, wait)).join(' · ');
  if (task.status === 'doing') return task.step ?? (task.feedback && hubWords(task.feedback).replace(/\n.*/s, ''));
  return task.status === 'failed' && task.conclusion ? wordFailure(task.conclusion) : null;
}

export function wordRoute(t: TFunction, route: NonNullable<Card['route']>): string {
  return route.rule === null ? t('board.noRule') : t('board.rule', route);
}
