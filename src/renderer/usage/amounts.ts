import type { TFunction } from 'i18next';
import type { Measure } from '../../shared/config/usage';
import { formatCost, formatCount } from '../ui';

export function amountOf(t: TFunction, measure: Measure, value: number): string {
  return measure === 'usd' ? formatCost(value) : t(`usage.amount.${measure}`, { value: formatCount(value) });
}
