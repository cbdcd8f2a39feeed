import { expect, test } from 'vitest';
import { boardHub, refusal } from '../../../test/board';

test('a card moves to Doing on the first acknowledgement, and never before', async () => {
  const t = await boardHub();
  await t.call('task.create', { title: 'Login', brief: 'With a password', owner: 'a', files: ['src/*'] });
  expect(await t.read('A')).toEqual([]);
  expect(await t.call('task.dispatch', { task: 't1' })).toMatchObject({ id: 'T1', status: 'todo', owner: 'A' });
  expect((await t.call('task.why', { task: 'T1' })).why).toContain('waits for A to receive it');
  await expect(t.call('task.dispatch', { task: 'T1' })).rejects.toMatchObject(refusal('conflict', 'with A already'));

  const [assignment, ...others] = await t.read('A');
  expect(others).toEqual([]);
  expect(assignment).toMatchObject({ type: 'assign', task: 'T1', text: expect.stringContaining('With a password') });
  expect(t.task('T1').status).toBe('doing');
  expect(await t.call('runs.list', { task: 'T1' })).toMatchObject([{ attach: null }]);
  expect(t.hub.locks.holderOf('src/a.ts')).toMatchObject({ agent: 'A', task: 'T1' });
  await t.finish('T1');
  expect(t.hub.locks.holderOf('src/a.ts')).toBeUndefined();
  expect(await t.read('A')).toEqual([]);
});

test('only Done meets a dependency, and the dependant gets the conclusion, not the log', async () => {
  const t = await boardHub();
  await t.begin('API', 'B');
  await t.begin('UI', 'A', { dependencies: ['api'] });
  await t.as('B')('task.progress', { task: 'API', step: 'a blind alley' });
  await t.as('B')('task.fail', { task: 'API', reason: 'No database' });
  await t.restart();
  expect(t.task('UI')).toMatchObject({ status: 'todo', waiting: expect.stringContaining('API (failed)') });
  await expect(t.as('A')('task.claim', { task: 'UI' })).rejects.toMatchObject(refusal('blocked', 'API'));
  await expect(t.as('A')('task.done', { task: 'UI' })).rejects.toMatchObject(refusal('blocked', 'API'));
  expect(await t.read('A')).toEqual([]);

  await t.call('task.dispatch', { task: 'API' });
  expect((await t.read('B')).at(-1)?.text).toContain('No database');
  await t.call('task.update', { task: 'API', files: ['api.ts'] });
  await t.as('B')('task.done', { task: 'API', text: 'POST /login gives a token' });
  await t.hub.store.write(() => t.hub.tasks.move('API', 'done', { outputs: ['api.ts'] }));
  await t.clock.advance(0);
  const [assignment] = await t.read('A');
  expect(assignment?.text).toMatch(/POST \/login gives a token\n +Output: api\.ts/);
  expect(assignment?.text).not.toContain('blind alley');
});

test('a cycle is refused by name, also one through a subtask, and nothing is stored', async () => {
  const t = await boardHub();
  await t.call('task.create', { title: 'one' });
  await t.call('task.create', { title: 'two', dependencies: ['T1'] });
  await t.call('task.create', { title: 'three', dependencies: ['T2'] });
  const tries = [
    [t.call('task.update', { task: 'T1', dependencies: ['T3'] }), 'T1 → T3 → T2 → T1'],
    [t.call('task.assign', { task: 'X', to: 'A', dependencies: ['x'] }), 'X → X'],
    [t.call('task.create', { title: 'part', parent: 'T1', dependencies: ['T2'] }), 'T4 → T2 → T1 → T4'],
  ] as const;
  await Promise.all(tries.map(([call, path]) => expect(call).rejects.toMatchObject(refusal('invalid', path))));
  await expect(t.call('task.create', { title: 'x', dependencies: ['T9'] })).rejects.toMatchObject({
    code: 'not_found',
  });
  expect((await t.call('task.list', {})).map(({ dependencies }) => dependencies)).toEqual([[], ['T1'], ['T2']]);
});

test('tasks whose files overlap start one after the other, and others start at once', async () => {
  const t = await boardHub();
  await t.begin('T1', 'A', { files: ['src/**'] });
  await t.begin('T2', 'B', { files: ['src/api.py'] });
  await t.begin('T3', 'B', { files: ['docs'] });
  expect(t.task('T2')).toMatchObject({ status: 'todo', waiting: 'waits for src/**, which A holds for T1' });
  expect(t.task('T3').status).toBe('doing');
  await t.finish('T1');
  await t.read('B');
  expect(t.task('T2').status).toBe('doing');
});

test('an agent that comes free pulls its most pressing task, within the limit', async () => {
  const t = await boardHub('board: { wip: 1 }\n');
  await t.begin('first', 'A');
  await t.begin('later', 'A', { priority: 'low' });
  await t.begin('pressing', 'A', { priority: 'urgent' });
  await expect(t.as('A')('task.claim', {})).rejects.toMatchObject(refusal('blocked', 'limit: 1'));
  await t.finish('first');
  expect((await t.mail('A', 'assign')).map(({ task }) => task)).toEqual(['pressing']);
  expect(t.task('later').waiting).toContain('waits for A to finish pressing');
});

test('a task that is sent back becomes the current one only once its owner has read that', async () => {
  const t = await boardHub();
  const current = () => t.hub.tasks.currentOf('A')?.id;
  await t.begin('T1', 'A');
  await t.call('task.update', { task: 'T1', status: 'review' });
  await t.begin('T2', 'A');
  await t.clock.advance(1000);
  await t.call('task.update', { task: 'T1', status: 'doing', log: 'Too slow' });
  expect(current()).toBe('T2');
  expect((await t.read('A')).at(-1)?.text).toContain('Too slow');
  expect(current()).toBe('T1');
  await t.as('A')('task.progress', { task: 'T2', percent: 5 });
  expect(current()).toBe('T2');
});

test('Stop all holds the queue until Resume', async () => {
  const t = await boardHub();
  await t.call('team.halt', {});
  await t.begin('T1', 'A');
  expect(t.task('T1').waiting).toContain('Stop all');
  await t.call('team.resume', {});
  await t.clock.advance(0);
  expect(await t.mail('A', 'assign')).toHaveLength(1);
});

test('the routing table picks by whole English words and by Chinese, and the card names the rule', async () => {
  const t = await boardHub(`routing:
  - { match: [page, 页面], to: frontend, model: small }
  - { match: [api, c++], to: backend }
  - { match: [logo], to: designer }
`);
  const routed = async (title: string, brief?: string) => {
    const { owner, route, model } = await t.call('task.dispatch', { title, brief });
    return [owner, route?.rule, model];
  };
  expect(await routed('Mend two PAGES')).toEqual(['A', 1, 'small']);
  expect(await routed('做一个登录页面')).toEqual(['A', 1, 'small']);
  expect(await routed('写ＡＰＩ文档', 'for the page')).toEqual(['B', 2, null]);
  expect(await routed('Port it', 'to C++')).toEqual(['B', 2, null]);
  expect(await routed('A rapid logo')).toEqual(['MAIN', null, null]);
  expect(t.task('T1').logs.map(({ text }) => text)).toContain('Routed to A: rule 1 ("page" → frontend)');
});

test("subtasks run side by side, and the parent's owner is woken once with all results", async () => {
  const t = await boardHub();
  await t.begin('P', 'MAIN', { files: ['src'] });
  const subtasks = [
    { title: 'Left', owner: 'A', files: ['src/a'] },
    { title: 'Right', owner: 'B', files: ['src/b'] },
  ];
  await t.as('MAIN')('task.split', { task: 'P', subtasks });
  await Promise.all([t.read('A'), t.read('B')]);
  expect([t.task('T1').status, t.task('T2').status]).toEqual(['doing', 'doing']);
  await expect(t.as('MAIN')('task.done', { task: 'P' })).rejects.toMatchObject(refusal('blocked', 'T1, T2'));
  const news = async () => (await t.read('MAIN')).filter(({ type }) => type !== 'assign').map(({ text }) => text);

  await t.finish('T1', 'left is ready');
  expect(t.task('P').percent).toBe(50);
  expect(await news()).toEqual([]);
  await t.as('B')('task.fail', { task: 'T2', reason: 'right broke' });
  expect(await news()).toEqual([expect.stringMatching(/left is ready[\s\S]*failed\): right broke/)]);
});

test('cancelling a parent stops its open parts at any depth, and leaves what is done', async () => {
  const t = await boardHub();
  await t.begin('P', 'MAIN');
  const part = (owner: string, file: string) => ({ title: file, owner, files: [file] });
  await t.call('task.split', { task: 'P', subtasks: [part('A', 'a.js'), part('B', 'b.js')] });
  await t.call('task.split', { task: 'T2', subtasks: [part('B', 'c.js')] });
  await t.finish('T1');
  await t.read('B');
  await t.call('task.update', { task: 'p', status: 'cancelled' });
  expect(['T1', 'T2', 'T3'].map((id) => t.task(id).status)).toEqual(['done', 'cancelled', 'cancelled']);
  expect((await t.mail('B', 'notice')).map(({ task }) => task)).toEqual(['T2', 'T3']);
  expect(await t.call('lock.list', {})).toEqual([]);
});

test('a parent never shuts its own subtasks out of their files', async () => {
  const t = await boardHub();
  await t.call('task.create', { title: 'Whole', owner: 'MAIN', files: ['src'] });
  const part = (owner: string) => ({ title: `Part of ${owner}`, owner, files: ['src/a'] });
  await t.call('task.split', { task: 'T1', subtasks: [part('A'), part('B')] });
  expect((await t.call('task.dispatch', { task: 'T1' })).waiting).toBe('waits for its subtasks T2, T3');
  await t.finish('T2', 'first half');
  await t.finish('T3', 'second half');
  expect(await t.read('MAIN')).toMatchObject([
    { type: 'assign', text: expect.stringMatching(/first half[\s\S]*second half/) },
  ]);

  await t.as('MAIN')('task.create', { ...part('A'), parent: 'T1' });
  expect(await t.as('MAIN')('task.dispatch', { task: 'T4' })).toMatchObject({ dispatch: 'sent' });
});

test('the coordinator hears once that all it gave out has passed its checks', async () => {
  const t = await boardHub('checks: { test: { run: "true" } }\n');
  await t.begin('T1', 'A');
  await t.begin('T2', 'B');
  await t.finish('T1');
  expect(await t.mail('MAIN', 'notice')).toEqual([]);
  await t.finish('T2');
  expect(await t.mail('MAIN', 'notice')).toMatchObject([{ text: expect.stringContaining('T2 is accepted') }]);
});
