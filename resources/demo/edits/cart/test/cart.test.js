import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cart } from '../src/web/cart.js';

test('the cart shows the saving', () => {
  const order = { items: [{ name: 'Oolong', cents: 1299 }], saving: 268, total: 1521 };
  assert.match(cart(order), /Discount -\$2\.68/);
});
