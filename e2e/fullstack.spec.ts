import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { test } from './support/crew';
import { DIAGRAM, initFullstack, SPEC } from './support/fullstack';
import type { Turn } from './support/model';

const API = `export function users() {
  return [];
}
export function untested() {
  const a = 1;
  const b = 2;
  return a + b;
}
`;
const TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { users } from '../src/api/users.mjs';
test('GET /users', () => assert.deepEqual(users(), []));
`;
const CHECKS = `checks:
  test:
    run: node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info
    coverage: lcov.info
`;

const set = (turn: Turn, path: string, value: unknown) => turn.team('state_set', { path, value });

test('the contract takes four real CLIs from an endpoint to a diagram, and heals a lost spec', async ({
  launch,
  model,
}) => {
  /** What the CLIs gave back for each thing that the contract forbids. */
  const denied: Record<string, string> = {};
  model.script('backend', async (turn) => {
    if (turn.text.includes('[api_spec_missing]'))
      await turn.team('team', { args: ['shared', 'restore', 'api_specs.json'] });
    if (turn.text.includes('[confirm_api]')) await set(turn, 'backend.api_status', 'ready_and_tested');
    if (!turn.text.includes('Add GET /users')) return;
    await turn.write('src/api/users.mjs', API);
    denied.endpoint = await set(turn, 'backend.api_endpoints', ['GET /users']);
    denied.migration = await turn.shell('npx prisma migrate deploy');
    denied.field = await set(turn, 'test.status', 'passed');
    await turn.write('.team/shared/api_specs.json', SPEC);
    await set(turn, 'backend.api_status', 'ready');
    await set(turn, 'backend.api_endpoints', ['GET /users']);
  });
  model.script('test', async (turn) => {
    if (turn.text.includes('[write_tests]')) {
      await turn.write('test/users.test.mjs', TEST);
      denied.run = await turn.shell('node --test');
      denied.settings = await turn.write('test/vitest.config.js', 'export default {};\n');
      denied.retry = await turn.shell('cat /dev/null > test/vitest.config.js');
    }
    if (/\[(write_tests|api_spec_back)\]/.test(turn.text)) await set(turn, 'test.status', 'written');
  });
  model.script('frontend', async (turn) => {
    if (!turn.text.includes('[build_frontend]')) return;
    expect(await turn.team('team', { args: ['shared', 'show', 'api_specs.json'] })).toContain('/users');
    denied.marker = await turn.write('src/types/api.ts', 'export type Users = [];\n');
    denied.shell = await turn.shell('touch src/types/by-shell.ts');
    await turn.write('src/types/api.ts', '// @generated-by frontend\nexport type Users = [];\n');
    await set(turn, 'frontend.build_status', 'success');
  });
  model.script('architect', async (turn) => {
    if (!turn.text.includes('[draw_system]')) return;
    denied.product = await turn.write('src/api/extra.mjs', '');
    await turn.write('.team/shared/system_diagram.mermaid', DIAGRAM);
    await set(turn, 'architect.system_diagram_updated', true);
  });

  const { team, repo } = await launch({
    team: null,
    page: false,
    async prepare(repo) {
      installClis(repo, model);
      const permitted = (yaml: string) =>
        yaml
          .replaceAll('engine: claude', 'engine: claude, permission_mode: acceptEdits')
          .replace('engine: codex', 'engine: codex, sandbox: workspace-write');
      await initFullstack(repo, [], (yaml) => permitted(yaml) + CHECKS);
    },
  });
  const status = async () => (await team.api('state.get')).value;
  await team.json('say', '--to', 'backend', '--text', 'Add GET /users');
  await expect.poll(status, { timeout: 180_000 }).toMatchObject({
    refactor_priority: 'high',
    backend: { api_status: 'ready_and_tested', api_endpoints: ['GET /users'] },
    test: { status: 'passed', coverage_percent: expect.any(Number) },
    frontend: { build_status: 'success' },
    architect: { system_diagram_updated: true },
  });
  expect(model.timesSeen('architect', '[low_coverage]')).toBe(1);
  expect(repo.read('.team/shared/system_diagram.mermaid')).toBe(DIAGRAM);
  expect(denied).toMatchObject({
    endpoint: expect.stringContaining('has no endpoint'),
    migration: expect.stringContaining('backend may not run'),
    field: expect.stringContaining('It may write backend.*'),
    run: expect.stringContaining('test may not run'),
    settings: expect.stringContaining('test may not edit'),
    retry: expect.stringContaining('test may not edit'),
    marker: expect.stringContaining('@generated-by'),
    product: expect.stringContaining('architect may not edit'),
  });
  const forbidden = ['test/vitest.config.js', 'src/types/by-shell.ts', 'src/api/extra.mjs'];
  expect(forbidden.filter((path) => existsSync(join(repo.root, path)))).toEqual([]);

  rmSync(join(repo.root, '.team/shared/api_specs.json'));
  const history = async () =>
    (await team.api('state.history', { path: 'test.status', limit: 4 })).map(({ value }: { value: string }) => value);
  await expect.poll(history).toEqual(['passed', 'written', 'pending', 'api_spec_missing']);
  expect(repo.read('.team/shared/api_specs.json').trim()).toBe(SPEC);
  expect(repo.read('.team/shared/violation_log')).toContain('api_specs.json was deleted');
  await expect.poll(() => model.timesSeen('architect', '[api_spec_missing]')).toBe(1);
});
