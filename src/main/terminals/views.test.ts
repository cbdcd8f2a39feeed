import headless from '@xterm/headless';
import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';

/** A hub with a bash in A's terminal, and views of it that draw into an xterm of their own. */
async function setUp() {
  const { hub, repo, call } = await testHub();
  const env = { ...repo.env, PS1: '> ' };
  const program = hub.terminals.open({ id: 'A', file: 'bash', args: ['--norc'], cwd: repo.root, env });
  const view = (cols: number, rows: number) => {
    const terminal = new headless.Terminal({ cols, rows, scrollback: 5000, allowProposedApi: true });
    const seen = { chars: 0, frozen: false, unacknowledged: 0 };
    const connection = hub.terminals.connect((update: any) => {
      seen.chars += update.data?.length ?? 0;
      if (update.type !== 'data') terminal.write('', () => terminal.resize(update.cols, update.rows));
      terminal.write((update.type === 'snapshot' ? '\x1bc' : '') + (update.data ?? ''), () => {
        if (seen.frozen) seen.unacknowledged++;
        else send({ type: 'ack' });
      });
    });
    const send = (frame: object) => connection.receive({ id: 'A', ...frame });
    send({ type: 'watch', cols, rows });
    const lines = () => {
      const { active } = terminal.buffer;
      return Array.from({ length: active.length }, (_, index) => active.getLine(index)!.translateToString(true));
    };
    return { send, seen, lines, close: connection.close };
  };
  const size = async () => (await call('terminal.list', {})).filter(({ id }) => id === 'A').map(({ cols }) => cols)[0];
  return { program, view, size };
}

test('a view that is stuck never holds the program up, and then gets the scrollback whole', async () => {
  const { program, view } = await setUp();
  const { seen, send, lines } = view(80, 24);
  await expect.poll(lines).toContain('> ');
  seen.frozen = true;
  program.write('seq 300000\r');
  await expect.poll(program.screen).toMatch(/300000\n> $/);
  expect(seen.chars).toBeLessThan(400_000);
  seen.frozen = false;
  for (; seen.unacknowledged > 0; seen.unacknowledged--) send({ type: 'ack' });
  const expected = Array.from({ length: 5000 }, (_, index) => String(295_001 + index));
  await expect.poll(() => lines().slice(-5001, -1).join()).toBe(expected.join());
});

test('a view that joins in mid-output misses no line and shows none twice', async () => {
  const { program, view } = await setUp();
  program.write('clear; i=0; until read -t 0; do echo $((++i)); sleep 0.001; done; echo end\r');
  await expect.poll(program.screen).toMatch(/^\d{3}$/m);
  const { lines } = view(100, 30);
  await expect.poll(lines).toContain('1');
  program.write('\r');
  await expect.poll(lines).toContain('end');
  const numbers = lines().filter((line) => /^\d+$/.test(line));
  expect(numbers).toEqual(numbers.map((_, index) => String(index + 1)));
});

test('of two views the last to be typed in sizes the pty, and the other takes over when it leaves', async () => {
  const { view, size } = await setUp();
  const [tile, attached] = [view(70, 20), view(150, 40)];
  expect(await size()).toBe(150);
  tile.send({ type: 'input', data: '\x1b[I' });
  expect(await size()).toBe(150);
  tile.send({ type: 'input', data: 'x' });
  expect(await size()).toBe(70);
  tile.close();
  expect(await size()).toBe(150);
  attached.send({ type: 'unwatch' });
  expect(await size()).toBe(150);
});
