import { expect, test } from 'vitest';
import { keyReader } from './keys';

const press = (key: string, held = '', timeStamp = 0) => ({
  key,
  code: `Key${key.toUpperCase()}`,
  timeStamp,
  ctrlKey: held.includes('ctrl'),
  shiftKey: held.includes('shift'),
  altKey: held.includes('alt'),
  metaKey: held.includes('meta'),
});

test.each([true, false])('no key that a terminal program can receive is a shortcut (Mac: %s)', (mac) => {
  const read = keyReader(mac);
  for (const key of 'abcdefghijklmnopqrstuvwxyz26-?') {
    for (const held of ['', 'shift', 'ctrl', 'alt', 'alt shift', 'ctrl alt']) {
      expect(read(press(key, held), true)).toBeUndefined();
    }
  }
  for (const key of '@^_') expect(read(press(key, 'ctrl shift'), true)).toBeUndefined();
  expect(read(mac ? press('k', 'meta') : press('K', 'ctrl shift'), true)).toBe('mod+k');
});

test('g begins a pair, which lapses', () => {
  const read = keyReader(false);
  read(press('g', '', 0), false);
  expect(read(press('b', '', 500), false)).toBe('g b');
  read(press('g', '', 1000), false);
  expect(read(press('c', '', 9000), false)).toBe('c');
});
