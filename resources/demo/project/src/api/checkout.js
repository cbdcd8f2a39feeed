import { findProduct } from '../db/products.js';
import { shipping } from './shipping.js';

export function checkout(ids) {
  const items = ids.map(findProduct);
  const goods = items.reduce((sum, item) => sum + item.cents, 0);
  const grams = items.reduce((sum, item) => sum + item.grams, 0);
  return { items, total: goods + shipping(goods, grams) };
}
