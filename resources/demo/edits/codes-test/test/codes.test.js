import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findCode } from '../src/db/codes.js';

test('a code is found however it is typed', () => {
  assert.equal(findCode(' tea15 ').percent, 15);
  assert.equal(findCode('nope'), undefined);
});
