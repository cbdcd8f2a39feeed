import type { TFunction } from 'i18next';
import { MAIL_WAITS } from '../../shared/api/agents';
import type { Card, Wait } from '../../shared/task';

/** Why mail waits, in the person's language where the hub gave one of its usual reasons. */
export function wordMailWait(t: TFunction, why: string): string {
  const [code] = Object.entries(MAIL_WAITS).find(([, text]) => text === why) ?? [];
  return code ? t(`agents.wait.${code}`, { defaultValue: why }) : why;
}

export function wordWait(t: TFunction, { owner }: Card, { kind, names, text }: Wait): string {
  const [first = '', second = ''] = names;
  if (kind === 'note') return text;
  if (kind === 'flag') return second;
  if (kind === 'mail') {
    return t(second ? 'board.wait.mailBecause' : 'board.wait.mail', { owner, why: wordMailWait(t, second) });
  }
  return t(`board.wait.${kind}`, { owner: owner ?? t('board.itsOwner'), names: names.join(', '), first, second });
}

/** The one line under a card's title: what it waits for, or else how it goes or why it failed. */
export function remarkOf(t: TFunction, task: Card): string | null {
  const waits = task.waits.filter(({ kind }) => kind !== 'dispatch');
  if (waits.length > 0) return waits.map((wait) => wordWait(t, task, wait)).join(' · ');
  if (task.status === 'doing') return task.step;
  return task.status === 'failed' ? task.conclusion : null;
}

export function wordRoute(t: TFunction, route: NonNullable<Card['route']>): string {
  return route.rule === null ? t('board.noRule') : t('board.rule', route);
}
