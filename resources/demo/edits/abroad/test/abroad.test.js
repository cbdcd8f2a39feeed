import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deliveryDays } from '../src/api/shipping.js';

test('delivery abroad takes longer', () => {
  assert.equal(deliveryDays('CA'), 5);
  assert.equal(deliveryDays('CN'), 12);
});
