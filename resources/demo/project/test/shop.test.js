import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkout } from '../src/api/checkout.js';
import { cart } from '../src/web/cart.js';

test('an order costs its goods and its shipping', () => {
  assert.equal(checkout(['oolong']).total, 1789);
});

test('an empty cart says so', () => {
  assert.match(cart({ items: [] }), /empty/);
});
