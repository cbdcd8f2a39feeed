import { parse } from 'csv-parse/sync';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

const TEAM = `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: claude, permission_mode: acceptEdits }
  B: { role: backend, engine: codex, permission_mode: never, sandbox: danger-full-access }
checks:
  test:
    run: node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info
    coverage: lcov.info
`;
const testOf = (name: string, call: string) =>
  `import assert from 'node:assert';\nimport * as it from './${name}.mjs';\nassert.equal(it.${call}, 6);\n`;
/** Seven lines, of which the test never reaches the last two. */
const CART = `export function total(prices) {
  return prices.length;
}

export function empty(prices) {
  return prices.length === 0;
}
`;
const TAX = 'export function tax(amount) {\n  return amount / 10;\n}\n';

test('Claude Code and Codex take tasks from a click, collide on a lock, finish, and fill the CSV', async ({
  launch,
  model,
}) => {
  const app = await launch({
    team: TEAM,
    files: { 'cart.mjs': CART, 'cart.test.mjs': testOf('cart', 'total([1, 2, 3])'), '.gitignore': 'lcov.info\n' },
    prepare: (repo) => installClis(repo, model),
  });
  const { team, repo } = app;
  const crew = crewOf(team);
  const card = (column: string, task: string) =>
    app.page.getByRole('region', { name: column, exact: true }).locator(`[data-task="${task}"]`);
  const tile = (agent: string) => app.page.locator(`[data-terminal="${agent}"]`);
  const dispatch = async (task: string, title: string, owner: string) => {
    await team.json('task', 'create', '--title', title, '--owner', owner);
    await card('To do', task).getByRole('button', { name: 'Dispatch' }).click();
    await expect(card('Doing', task)).toContainText(title);
  };

  const [aHolds, aMayFinish, bMayFinish] = [1, 2, 3].map(() => Promise.withResolvers<void>());
  const heard: Record<string, string> = {};
  model.script('A', async (turn) => {
    if (!turn.text.includes('Sum the cart')) return;
    await turn.team('lock', { task: 'T1', files: ['cart.mjs'] });
    await turn.team('progress', { task: 'T1', percent: 50, step: 'summing' });
    aHolds!.resolve();
    await aMayFinish!.promise;
    await turn.edit('cart.mjs', '  return prices.length;', '  return prices.reduce((a, b) => a + b);');
    await turn.team('done', { task: 'T1', text: 'The total is a sum.' });
    return 'The cart adds up now.';
  });
  model.script('B', async (turn) => {
    if (!turn.text.includes('Add the tax')) return;
    heard.lock = await turn.team('lock', { task: 'T2', files: ['cart.mjs'] });
    heard.edit = await turn.edit('cart.mjs', '  return prices.length;', '  return 0;');
    heard.foreign = await turn.team('state_set', { path: 'frontend.build', value: 'broken' });
    const [, ifMatch] = /"etag\\?":\\?"([^"\\]+)/.exec(await turn.team('state_get'))!;
    await turn.team('state_set', { path: 'backend.api', value: 'draft', ifMatch });
    heard.stale = await turn.team('state_set', { path: 'backend.api', value: 'ready', ifMatch });
    await turn.write('tax.mjs', TAX);
    await turn.write('tax.test.mjs', testOf('tax', 'tax(60)'));
    aMayFinish!.resolve();
    await bMayFinish!.promise;
    await turn.team('done', { task: 'T2', text: 'Tax is a tenth.' });
    return 'Tax is in.';
  });

  await test.step('each real CLI runs in its tile and takes keys', async () => {
    await Promise.all(['A', 'B'].map((agent) => crew.reaches(agent, 'idle')));
    await expect(tile('A')).toContainText('Claude Code');
    await expect(tile('B')).toContainText('Codex');
    await tile('A').click();
    await app.page.keyboard.type('hello from the tile');
    await expect(tile('A')).toContainText('hello from the tile');
    await app.page.reload();
    await expect(tile('A')).toContainText('hello from the tile');
  });

  await dispatch('T1', 'Sum the cart', 'A');
  await aHolds!.promise;
  await dispatch('T2', 'Add the tax', 'B');
  await expect.poll(async () => (await team.api('task.show', { task: 'T1' })).status).toBe('done');
  bMayFinish!.resolve();
  await expect.poll(async () => (await team.api('task.show', { task: 'T2' })).status).toBe('done');

  expect(heard.lock).toContain('locked by A');
  expect(heard.edit).toContain('locked by A');
  expect(heard.foreign).toContain('forbidden');
  expect(heard.stale).toContain('conflict');
  expect(repo.git('log', '--format=%s', '--name-only', '-2')).toMatch(
    /Add the tax\s+tax\.mjs\s+tax\.test\.mjs\s+.*Sum the cart\s+cart\.mjs$/,
  );
  for (const agent of ['A', 'B']) {
    const receipts = async () => (await team.api('message.list', { agent })).flatMap((mail: any) => mail.receipts);
    await expect.poll(receipts).toMatchObject([{ state: 'processed' }]);
  }

  // A's progress changed three fields and B changed one: -(3/4 log2 3/4 + 1/4 log2 1/4) = 0.811.
  // Locks: A asked once; B asked, tried the edit, and touched two new files. Two of those five were refused.
  // Status: A wrote once and B tried three times, one of them stale. So 3 of 9 attempts collided.
  // Coverage: 5 of cart's 7 lines and all 3 of tax's.
  const byHand = { entropy: 0.811, entropy_max: 1.585, conflict_rate: 0.333, coverage_percent: 80 };
  const counts = { lock_requests: 5, lock_conflicts: 2, status_writes: 4, status_conflicts: 1, tasks_done: 2 };
  const expectFigures = (csv: string) => {
    const [today] = parse<Record<string, string>>(csv, { bom: true, columns: true });
    for (const [column, figure] of Object.entries({ ...byHand, ...counts })) {
      expect(Number(today![column]), column).toBeCloseTo(figure, 2);
    }
    expect(today!.coverage_source).toBe('measured');
  };

  await expect(app.page.locator('[data-metric=entropy]')).toContainText('0.81');
  await expect(app.page.locator('[data-metric=coverage]')).toContainText('80%');
  expectFigures((await app.download(() => app.page.getByRole('button', { name: 'Export CSV' }).click())).text);

  await test.step('a kill loses none of it', async () => {
    await team.json('lock', '--files', 'notes.md');
    await app.kill();
    await app.start();
    await expect(app.page.locator('[data-metric=entropy]')).toContainText('0.81');
    await expect(tile('A')).toContainText('The cart adds up now.');
    expect(await team.json('board')).toMatchObject({ counts: { done: 2 } });
    expect(await team.json('locks')).toMatchObject([{ pattern: 'notes.md' }]);
    expect(JSON.parse(repo.read('.team/shared/status.json')).backend).toEqual({ api: 'draft' });
    const { stdout } = await team.run(['metrics', '--csv']);
    expectFigures(stdout);
    expectFigures(repo.read(`.team/shared/metrics_${/\d{4}-\d\d-\d\d/.exec(stdout)![0].replaceAll('-', '')}.csv`));
  });
});
