import { format } from '../money.js';

export function cart(order) {
  if (order.items.length === 0) {
    return '<p>Your cart is empty.</p>';
  }
  const rows = order.items.map((item) => `<li>${item.name} ${format(item.cents)}</li>`);
  return `<ul>${rows.join('')}</ul><b>${format(order.total)}</b>`;
}
