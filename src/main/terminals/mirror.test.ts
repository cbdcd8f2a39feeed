import { expect, test } from 'vitest';
import { Mirror } from './mirror';

test('a full-screen program that was made narrower comes back from a snapshot line for line', () => {
  const [mirror, view] = [20, 10].map((cols) => new Mirror({ cols, rows: 3 }, () => {}));
  mirror.write(`\x1b[?1049h${['a', 'b', 'c'].map((letter) => letter.repeat(20)).join('\r\n')}\x1b[H`);
  mirror.resize({ cols: 10, rows: 3 });
  view.write(mirror.snapshot(true).data);
  for (const one of [mirror, view]) expect(one.text(false)).toBe('aaaaaaaaaa\nbbbbbbbbbb\ncccccccccc');
});
