import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deliveryDays, shipping } from '../src/api/shipping.js';

test('large orders ship free, and heavy ones cost more', () => {
  assert.equal(shipping(5000, 100), 0);
  assert.equal(shipping(3450, 900), 730);
});

test('delivery at home takes two days', () => {
  assert.equal(deliveryDays('US'), 2);
});
