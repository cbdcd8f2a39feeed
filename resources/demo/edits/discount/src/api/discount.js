import { percentOf } from '../money.js';

export function applyCode(order, code) {
  const saving = percentOf(order.total, code.percent);
  return { ...order, saving, total: order.total - saving };
}
