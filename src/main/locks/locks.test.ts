import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';
import { MANIFEST_HOLD_MS } from './held';
import { overlaps } from './patterns';

async function lockingTeam(options?: Parameters<typeof testHub>[0]) {
  const team = await testHub({ files: { 'src/api.py': '', 'package.json': '{}' }, ...options });
  const lock = (agent: string, files: string[], more: object = {}) =>
    team.as(agent)('lock.acquire', { files, task: `T${agent}`, ...more });
  const unlock = (agent: string) => team.as(agent)('lock.release', { task: `T${agent}` });
  const held = async () => (await team.call('lock.list', {})).map(({ pattern, agent }) => `${agent}:${pattern}`);
  return Object.assign(team, { lock, unlock, held });
}

test('every spelling of a held file is refused with its holder, and takes none of the other files', async () => {
  const { lock, held, repo, hub } = await lockingTeam();
  symlinkSync('src', join(repo.root, 'link'));
  symlinkSync('src/new.py', join(repo.root, 'dangling.py'));
  await lock('A', ['src/api.py', 'src/new.py']);
  const spellings = [
    './src//api.py',
    'docs/../src/api.py',
    join(repo.root, 'src/api.py'),
    'link/api.py',
    'dangling.py',
    'src\\api.py',
    'src',
    'link/*.py',
    '.',
  ];
  for (const spelling of spellings) {
    await expect(lock('B', ['free.txt', spelling]), spelling).rejects.toMatchObject({
      code: 'locked',
      message: expect.stringContaining('locked by A for TA'),
    });
  }
  expect(hub.locks.normalize('api.py', join(repo.root, 'src'))).toBe('src/api.py');
  expect(await held()).toEqual(['A:src/api.py', 'A:src/new.py']);
});

test('a wait that ran out can be repeated under its id, which then stands for the grant', async () => {
  const { lock, unlock, held } = await lockingTeam();
  const ask = (timeout: number) => lock('B', ['src'], { wait: true, timeout, id: 'once' });
  await lock('A', ['src']);
  await expect(ask(0.01)).rejects.toMatchObject({ code: 'locked' });
  const [granted] = await Promise.all([ask(60), unlock('A')]);
  expect(granted.granted).toBe(true);
  await unlock('B');
  expect(await ask(60)).toEqual(granted);
  expect(await held()).toEqual([]);
});

test('a list that was parted in the wrong places is refused, and a file that is really so named is not', async () => {
  const { call, repo } = await testHub();
  const lock = (...files: string[]) => call('lock.acquire', { files });
  await expect(lock(...'src/{a,b}.js'.split(','))).rejects.toThrow('cannot expand braces');
  for (const list of ['a.js，b.js', 'src/**;docs/**', 'src/a.js src/b.js'])
    await expect(lock(list)).rejects.toThrow('looks like several files');
  repo.write('a.js，b.js', '');
  expect((await lock('a.js，b.js', '{id}/a.js', '你好，世界.md', 'Node.js notes/a b.md')).files).toHaveLength(4);
});

test('nothing outside the project can be locked', async () => {
  const { lock, repo } = await lockingTeam();
  symlinkSync(repo.home, join(repo.root, 'out'));
  for (const pattern of ['../other.txt', repo.home, 'out/.gitconfig', '/**']) {
    await expect(lock('A', [pattern]), pattern).rejects.toMatchObject({ code: 'forbidden' });
  }
  await expect(lock('A', ['*/../../x'])).rejects.toMatchObject({ code: 'invalid' });
});

test("an agent can neither use nor release another's locks by naming its task", async () => {
  const team = await lockingTeam();
  await team.lock('A', ['src']);
  await expect(team.lock('B', ['src/api.py'], { task: 'TA' })).rejects.toThrow();
  await expect(team.as('B')('lock.release', { task: 'TA' })).rejects.toMatchObject({ code: 'forbidden' });
  expect(await team.held()).toEqual(['A:src/**']);
});

test('waiters are served in order, and a newcomer does not pass them', async () => {
  const { lock, unlock, held, as } = await lockingTeam();
  await lock('A', ['a.txt']);
  const waiting = lock('B', ['a.txt', 'b.txt'], { wait: true });
  await expect(lock('MAIN', ['b.txt'])).rejects.toThrow('promised to B');
  expect(await lock('MAIN', ['a.txt'], { queue: true })).toMatchObject({ granted: false });
  await unlock('A');
  expect(await waiting).toMatchObject({ granted: true });
  await unlock('B');
  expect(await held()).toEqual(['MAIN:a.txt']);
  expect(await as('MAIN')('message.inbox', {})).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('You now hold a.txt') }),
  );
});

test('a wait that times out leaves the line', async () => {
  const { lock, unlock, held } = await lockingTeam();
  await lock('A', ['a.txt']);
  await expect(lock('B', ['a.txt'], { wait: true, timeout: 0.01 })).rejects.toThrow('locked by A');
  await unlock('A');
  expect(await held()).toEqual([]);
});

test('a deadlock is refused and named', async () => {
  const { lock } = await lockingTeam();
  for (const agent of ['A', 'B', 'MAIN']) await lock(agent, [`${agent}.txt`]);
  await lock('A', ['B.txt'], { queue: true });
  await lock('B', ['MAIN.txt'], { queue: true });
  await expect(lock('MAIN', ['A.txt'], { wait: true })).rejects.toThrow(
    /Deadlock: TMAIN would wait for A.txt, held by A.*B.txt, held by B.*MAIN.txt/,
  );
});

test('the person can take a lock, or break one, and the holder is told', async () => {
  const team = await lockingTeam();
  await team.lock('A', ['src/api.py']);
  await team.call('lock.release', { files: ['src/api.py'] });
  await team.call('lock.acquire', { files: ['src'] });
  await team.restart();
  await expect(team.lock('A', ['src/api.py'])).rejects.toThrow('locked by the person');
  expect(await team.as('A')('message.inbox', {})).toMatchObject([
    { text: expect.stringContaining('broke your lock on src/api.py') },
  ]);
});

test("a manifest is held briefly, and stays one of its task's files", async () => {
  const clock = manualClock();
  const { lock, held, hub } = await lockingTeam({ clock });
  await lock('A', ['package.json', 'a.txt']);
  await expect(lock('B', ['package.json'])).rejects.toMatchObject({ code: 'locked' });
  expect(hub.locks.conflicts(['package.json'])).toEqual([]);
  await clock.advance(MANIFEST_HOLD_MS);
  await lock('B', ['package.json']);
  expect(await held()).toEqual(['A:a.txt', 'B:package.json']);
  expect(hub.locks.heldBy('TA').map(({ pattern }) => pattern)).toContain('package.json');
});

test('whatever is asked in whatever order, no two tasks hold overlapping locks and nobody waits for ever', async () => {
  const { lock, unlock, call } = await lockingTeam();
  const agents = ['MAIN', 'A', 'B'];
  const pattern = fc.constantFrom(
    'src',
    'src/api.py',
    'src/*.py',
    'src/x/a.ts',
    '**/*.ts',
    'docs/a.md',
    'docs/?.md',
    '*.md',
    'b.md',
    '**',
  );
  const step = fc.record({
    agent: fc.constantFrom(...agents),
    act: fc.constantFrom('lock', 'queue', 'queue', 'unlock'),
    files: fc.array(pattern, { minLength: 1, maxLength: 2 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
      for (const { agent, act, files } of steps) {
        await (act === 'unlock' ? unlock(agent) : lock(agent, files, { queue: act === 'queue' })).catch((error) =>
          expect(error.code).toBe('locked'),
        );
        const locks = await call('lock.list', {});
        expect(locks.filter((a) => locks.some((b) => a.task !== b.task && overlaps(a.pattern, b.pattern)))).toEqual([]);
        const waiting = new Set(locks.flatMap(({ waiters }) => waiters.map(({ task }) => task)));
        if (waiting.size > 0) expect(locks.some(({ task }) => !waiting.has(task))).toBe(true);
      }
      for (const agent of agents) await unlock(agent);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('too many wildcard patterns are refused, in a lock and in a task', async () => {
  const { call } = await testHub();
  const files = Array.from({ length: 501 }, (_, i) => `src/*.${i}`);
  await expect(call('lock.acquire', { files })).rejects.toMatchObject({ code: 'too_large' });
  await expect(call('task.create', { title: 'All', files })).rejects.toThrow('up to 500 may have wildcards');
});

test('a lock lists its waiters with only the patterns that it keeps from them', async () => {
  const { lock, call } = await lockingTeam();
  await lock('A', ['a.js', 'b.js', 'c.js']);
  await lock('B', ['a.js', 'b.*', 'd.js'], { queue: true });
  const locks = await call('lock.list', {});
  expect(locks.map(({ waiters }) => waiters.map(({ patterns }) => patterns))).toEqual([[['a.js']], [['b.*']], []]);
});
