import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repo } from '../test/repo';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';
import type { Model, Script } from './support/model';

const FEATURE = 'Export orders as CSV';
const DESIGN = '## Interface contracts\ncsv()\n## Approach\nJoin.\n## Tests\nOne.\n## Risks\nNone.\n';
const teamYaml = (isolation: string) => `version: 1
topology: star
isolation: ${isolation}
remind_after: 1
agents:
  MAIN: { role: coordinator, engine: claude, permission_mode: acceptEdits }
  A: { role: frontend, engine: codex, sandbox: workspace-write }
  B: { role: backend, engine: claude, permission_mode: acceptEdits }
  C: { role: database, engine: codex, sandbox: workspace-write }
  D: { role: support, engine: claude, permission_mode: acceptEdits }
checks:
  test: { run: node --test }
`;

/** Each member's one file, and whose work it imports. */
const WORK: Record<string, { file: string; after: string[]; code: string }> = {
  C: { file: 'src/db.mjs', after: [], code: 'export const orders = [1, 2];\n' },
  A: { file: 'src/page.mjs', after: [], code: "export const link = '/orders.csv';\n" },
  B: {
    file: 'src/api.mjs',
    after: ['C'],
    code: "import { orders } from './db.mjs';\nexport const csv = () => orders.join();\n",
  },
  D: {
    file: 'test/export.test.mjs',
    after: ['A', 'B'],
    code: `import assert from 'node:assert';
import { csv } from '../src/api.mjs';
import { link } from '../src/page.mjs';
assert.deepEqual([csv(), link], ['1,2', '/orders.csv']);
`,
  },
};
const PLAN = Object.entries(WORK).map(([owner, { file, after }]) => ({
  id: owner,
  title: `Write ${file}`,
  owner,
  files: [file],
  success_criteria: 'The tests pass',
  dependencies: after,
}));

const coordinator: Script = async (turn) => {
  const step = [...turn.text.matchAll(/Step: (\w+)/g)].at(-1)?.[1] ?? '';
  const results = {
    analyze: 'A new route.',
    design: DESIGN,
    revise: `${DESIGN}Quoted.`,
    schedule: JSON.stringify(PLAN),
  };
  const text = results[step as keyof typeof results];
  if (text) await turn.team('done', { task: 'T1', text });
};

const member: Script = async (turn) => {
  if (/(Review the|Verify the revised) design/.test(turn.text)) {
    const objects = turn.agent === 'B' && turn.text.includes('Review the');
    await turn.team('team', { args: ['report', '--task', 'T1', '--text', objects ? 'Say how to quote commas' : 'OK'] });
  }
  const task = /(T\d+)(: Write| is still in Doing)/.exec(turn.text)?.[1];
  if (!task) return;
  const { file, code } = WORK[turn.agent]!;
  await turn.write(file, code);
  await turn.team('done', { task, text: `Wrote ${file}` });
};

/** Leaves an agent's turn hanging the first time that it holds this text, and resolves then. */
function hangAt(model: Model, agent: string, text: string, otherwise: Script) {
  return new Promise<void>((resolve) =>
    model.script(agent, (turn) => {
      if (!turn.text.includes(text)) return otherwise(turn);
      model.script(agent, otherwise);
      resolve();
      return turn.hang();
    }),
  );
}

function expectBuilt(repo: Repo, report: { tasks: { id: string; commit: string; files: string[] }[] }) {
  const commits = repo.git('log', '--format=%H').split('\n').slice(0, -1);
  expect(commits.toSorted()).toEqual(report.tasks.map(({ commit }) => commit).toSorted());
  expect(report.tasks.flatMap(({ files }) => files).toSorted()).toEqual(PLAN.flatMap(({ files }) => files).toSorted());
  for (const { id, commit, files } of report.tasks) {
    expect(repo.git('show', '--name-only', '--format=', commit)).toBe(files.join('\n'));
    expect(repo.git('log', '-1', '--format=%(trailers)', commit)).toContain(id);
  }
  expect(repo.git('status', '--porcelain')).toBe('');
  execFileSync(process.execPath, ['test/export.test.mjs'], { cwd: repo.root, env: repo.env });
}

test('a feature goes from the window to commits in a shared checkout, through a kill in mid-work', async ({
  launch,
  model,
}) => {
  model.script('*', member);
  model.script('MAIN', coordinator);
  const atWork = hangAt(model, 'B', ': Write', member);
  const app = await launch({ team: teamYaml('shared'), prepare: (repo) => installClis(repo, model) });
  const openView = () => app.page.getByRole('navigation').getByRole('button', { name: 'Features' }).click();
  const pane = () => app.page.getByRole('article', { name: FEATURE });

  await openView();
  await app.page.getByRole('button', { name: 'New feature' }).click();
  await app.page.getByLabel('What should the team build?').fill(FEATURE);
  await app.page.getByRole('button', { name: 'Start' }).click();
  await expect(pane()).toContainText('Nothing is built until you approve', { timeout: 120_000 });
  for (const text of ['Say how to quote commas', 'Round 2', 'Quoted.']) await expect(pane()).toContainText(text);
  expect(await app.team.json('task', 'list')).toHaveLength(1);
  await pane().getByRole('button', { name: 'Approve' }).click();

  await atWork;
  await app.kill();
  await app.start();
  await openView();
  await expect(pane()).toContainText('It is built.', { timeout: 120_000 });
  await expect(pane().getByText('✓ test')).toHaveCount(4);
  const { report } = await app.team.json('feature', 'show', 'T1');
  expectBuilt(app.repo, report);
  expect(report.tokens).toBeGreaterThan(0);
});

test('disobedient models in worktrees still end in the same commits, through a kill in mid-review', async ({
  launch,
  model,
}) => {
  const told: Record<string, string> = {};
  model.script('MAIN', async (turn) => {
    const done = (text: string) => turn.team('done', { task: 'T1', text });
    const team = (...args: string[]) => turn.team('team', { args });
    if (turn.text.includes('Step: analyze')) return 'It needs a new route. I forget to hand that in.';
    if (turn.text.includes('T1 is still in Doing')) return done('A new route.');
    if (turn.text.includes('Step: design')) {
      told.edit = await turn.write('early.mjs', 'export {};\n');
      told.shell = await turn.shell('echo "export {};" > early.mjs');
      told.assign = await team('dispatch', '--title', 'Start now', '--agent', 'A');
      told.prose = await done('I would join the rows with commas.');
      await done(DESIGN);
      told.approve = await team('approve', 'T1');
      return;
    }
    if (turn.text.includes('Step: schedule')) {
      told.invented = await turn.team('done', { task: 'T1', plan: PLAN });
      told.cycle = await done(JSON.stringify(PLAN.map((task) => ({ ...task, dependencies: ['D'] }))));
      told.owner = await done(JSON.stringify(PLAN.map((task) => ({ ...task, owner: 'Zed' }))));
    }
    return coordinator(turn);
  });
  model.script('*', member);
  model.script('A', (turn) => {
    if (turn.text.includes('Review the')) return 'The link needs a file name.';
    return turn.text.includes(': Write') ? 'I will get to it.' : member(turn);
  });
  const inReview = hangAt(model, 'D', 'Review the', (turn) => (turn.text.includes('cut short') ? 'OK' : member(turn)));
  const app = await launch({ team: teamYaml('worktree'), page: false, prepare: (repo) => installClis(repo, model) });
  const run = (...flags: string[]) => app.team.json('run', '--task', FEATURE, '--timeout', '180', ...flags);

  // Codex asks the person whether to trust each new worktree.
  const crew = crewOf(app.team);
  for (const agent of ['A', 'C']) {
    await expect.poll(() => crew.screen(agent).catch(() => '')).toContain('Trust and continue');
    await crew.press(agent, '\r');
    await crew.reaches(agent, 'idle');
  }
  await run();
  await inReview;
  const answered = async () =>
    (await app.team.json('feature', 'show', 'T1')).reviews.map(({ verdict }: any) => verdict);
  await expect.poll(answered).toEqual(['issues', 'issues', 'ok', 'waiting']);
  await expect.poll(() => told.approve).toBeDefined();
  await app.kill();
  await app.start();
  const { step, reviews, tasks } = await run('--wait');
  expect([step, tasks]).toEqual(['confirm', []]);
  expect(reviews).toContainEqual(expect.objectContaining({ agent: 'D', verdict: 'ok' }));
  await app.team.json('approve', 'T1');
  const { id, status, report } = await app.team.json('run', '--task', 'T1', '--wait', '--timeout', '180');
  expect([id, status]).toEqual(['T1', 'done']);
  expectBuilt(app.repo, report);
  expect(existsSync(join((await app.team.api('checkout.get', { agent: 'MAIN' })).dir, 'early.mjs'))).toBe(false);
  expect(told).toEqual({
    edit: expect.stringContaining('still being planned'),
    shell: expect.stringContaining('still being planned'),
    assign: expect.stringContaining('may not hand out work'),
    prose: expect.stringContaining('lacks these sections'),
    approve: expect.stringContaining('Only the person'),
    invented: expect.stringContaining('It takes: task, text'),
    cycle: expect.stringContaining('cycle: D → D'),
    owner: expect.stringContaining('no agent'),
  });
});
