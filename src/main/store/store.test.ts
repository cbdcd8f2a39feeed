import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { Refusal } from '../../shared/refusal';
import { openHub } from '../hub';

const violation = (detail: string) => ({ agent: 'A', kind: 'test', detail });

test('a refused write is undone alone, keeps what it asked to keep, and is never published', async () => {
  const { store } = (await testHub()).hub;
  const heard: string[] = [];
  store.after('violation.recorded', ({ data }) => heard.push(data.detail));
  const results = await Promise.allSettled([
    store.write(() => store.emit('violation.recorded', violation('first'))),
    store.write(() => {
      store.meta.set('half', 1);
      store.emit('violation.recorded', violation('undone'));
      throw new Refusal('forbidden', 'no', { keep: () => store.emit('violation.recorded', violation('kept')) });
    }),
    store.write(() => store.emit('violation.recorded', violation('last'))),
  ]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(heard).toEqual(['first', 'kept', 'last']);
  expect(store.meta.get('half')).toBeUndefined();
});

test('a listener inside the transaction can refuse the command that raised its event', async () => {
  const { hub, call, as } = await testHub();
  hub.store.within('message.stored', () => {
    throw new Refusal('blocked', 'not now');
  });
  await expect(call('message.send', { to: ['A'], text: 'hi' })).rejects.toMatchObject({ code: 'blocked' });
  expect(await as('A')('message.inbox', {})).toEqual([]);
});

test('a full database refuses clearly, confirms nothing that it lost, and works again with room', async () => {
  const { hub, call, as } = await testHub();
  const pages = hub.store.sql<number>('PRAGMA page_count').pluck().get()!;
  hub.store.sql(`PRAGMA max_page_count = ${pages + 20}`).get();
  const texts = ['small', 'x'.repeat(500_000), 'small too'];
  const results = await Promise.allSettled(texts.map((text) => call('message.send', { to: ['A'], text })));
  expect(results[1]).toMatchObject({
    reason: { code: 'storage', message: expect.stringContaining('Free some disk space') },
  });
  hub.store.sql('PRAGMA max_page_count = 1000000').get();
  const confirmed = texts.filter((_, index) => results[index]!.status === 'fulfilled');
  await call('message.send', { to: ['A'], text: 'after' });
  expect((await as('A')('message.inbox', {})).map(({ text }) => text)).toEqual([...confirmed, 'after']);
});

test('a second hub on the project refuses, and names the first', async () => {
  const { hub } = await testHub();
  await expect(openHub({ project: hub.project, appRoot: hub.appRoot, env: {}, port: 0 })).rejects.toThrow(
    `pid ${process.pid}, ${hub.server.url}`,
  );
});

test.each([
  ['torn', (file: string) => appendFileSync(file, '{"seq":99,"ty')],
  ['garbled', (file: string) => writeFileSync(file, 'garbage\n')],
  ['deleted', (file: string) => rmSync(join(file, '..'), { recursive: true })],
])('a %s journal is rebuilt to hold every event once', async (_, damage) => {
  const team = await testHub();
  const dir = join(team.hub.project.dataDir, 'journal');
  const journal = () =>
    readdirSync(dir).flatMap((name) =>
      readFileSync(join(dir, name), 'utf8')
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  await team.call('message.send', { to: ['A'], text: `line\nbreak \u2028 你好 ${team.hub.identity.personToken}` });
  await team.hub.life.stop();
  damage(join(dir, readdirSync(dir)[0]!));
  await team.restart();
  const count = team.hub.store.lastSeq;
  await expect
    .poll(() =>
      journal()
        .map(({ seq }) => seq)
        .slice(0, count),
    )
    .toEqual(Array.from({ length: count }, (_, i) => i + 1));
  expect(journal().find(({ type }) => type === 'message.stored').data.text).toBe('line\nbreak \u2028 你好 bp_[hidden]');
});

test('the journal goes on in a new file, with no gap', async () => {
  const { hub } = await testHub();
  await hub.store.write(() => {
    for (let i = 0; i < 10_100; i++) hub.store.emit('filler' as any, {});
  });
  const count = hub.store.lastSeq;
  await hub.life.stop();
  const dir = join(hub.project.dataDir, 'journal');
  const lines = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8').split('\n').length - 1);
  expect(lines[0]).toBe(10_000);
  expect(lines[0]! + lines[1]!).toBeGreaterThanOrEqual(count);
});

test('mirrors come back after an edit, a deletion and git clean, and a folder that cannot be written fails no command', async () => {
  const { hub, repo, call } = await testHub();
  const path = join(hub.project.sharedDir, 'note.txt');
  const text = () => existsSync(path) && readFileSync(path, 'utf8');
  hub.mirrors.keep('note.txt', { on: ['message.'], render: () => `${hub.bus.receipts.counts('A').stored} waiting` });
  for (const damage of [
    () => {},
    () => writeFileSync(path, 'torn'),
    () => rmSync(path),
    () => repo.git('clean', '-fdx'),
  ]) {
    damage();
    await expect.poll(text).toBe('0 waiting');
  }
  expect(repo.git('status', '--porcelain')).toBe('');

  rmSync(hub.project.sharedDir, { recursive: true });
  writeFileSync(hub.project.sharedDir, 'a file in the way');
  await call('message.send', { to: ['A'], text: 'hi' });
  await expect.poll(() => hub.attention.list('mirrors')).toHaveLength(1);
  rmSync(hub.project.sharedDir);
  await expect.poll(text).toBe('1 waiting');
  await expect.poll(() => hub.attention.list('mirrors')).toEqual([]);
});
