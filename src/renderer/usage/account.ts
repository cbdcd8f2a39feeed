import type { TFunction } from 'i18next';
import type { Account, Pause } from '../../shared/api/usage';
import { useQuery } from '../hub';
import { formatDate } from '../ui/format';
import { amountOf } from './amounts';

export function useAccount(name: string): Account | undefined {
  return useQuery('usage.accounts', {}).data?.find(({ agent }) => agent === name);
}

export function describePause(t: TFunction, pause: Pause): string {
  if (pause.kind === 'quota')
    return t('usage.outOfQuota', {
      time: formatDate(pause.until, { weekday: 'short', hour: '2-digit', minute: '2-digit' }),
    });
  const { task, cap } = pause;
  return t(task ? 'usage.taskCap' : 'usage.dayCap', { task, amount: amountOf(t, cap.measure, cap.limit) });
}
