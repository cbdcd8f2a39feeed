import { format, formatSaving } from '../money.js';
import { codeField } from './code-field.js';

export function cart(order) {
  if (order.items.length === 0) {
    return '<p>Your cart is empty.</p>';
  }
  const rows = order.items.map((item) => `<li>${item.name} ${format(item.cents)}</li>`);
  if (order.saving) {
    rows.push(`<li>Discount ${formatSaving(order.saving)}</li>`);
  }
  return `<ul>${rows.join('')}</ul>${codeField()}<b>${format(order.total)}</b>`;
}
