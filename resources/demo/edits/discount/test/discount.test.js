import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyCode } from '../src/api/discount.js';

test('a saving is whole cents', () => {
  assert.equal(applyCode({ total: 1789 }, { percent: 15 }).saving, 268);
});
