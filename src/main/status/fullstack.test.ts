import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { contractHub } from '../../../test/contract';
import { appRoot, makeRepo } from '../../../test/repo';
import type { ToolCall } from '../../shared/tool-call';
import { findProject } from '../core/project';
import { initProject } from '../setup/init';

const SPEC_PATH = '.team/shared/api_specs.json';
const SPEC = JSON.stringify({ paths: { '/users/{id}': { get: {} } } });

/** The template as `team init` writes it in an empty repository. */
async function fullstack(options: Parameters<typeof contractHub>[1] = {}) {
  const repo = makeRepo({});
  const choices = { template: 'fullstack', language: 'en', engineFor: () => 'manual' as const } as const;
  await initProject(findProject(repo.root)!, { appRoot, env: repo.env }, choices);
  const [contract, spec] = [repo.read('.team/contract.md'), repo.read(SPEC_PATH)];
  repo.remove();
  return contractHub(contract, { files: { [SPEC_PATH]: spec }, ...options });
}

test('only backend publishes the spec, and only its endpoints can be listed', async () => {
  const t = await fullstack();
  const list = (...endpoints: string[]) => t.set('backend', 'backend.api_endpoints', endpoints);
  const put = (agent: string, text: string) => t.as(agent)('shared.put', { name: 'api_specs.json', text });
  await expect(list('GET /users/:id')).rejects.toThrow('api_specs.json has no endpoint');
  await expect(put('frontend', SPEC)).rejects.toThrow('Only backend publishes it.');
  await expect(put('backend', 'paths: {}')).rejects.toThrow('is not JSON');
  await put('backend', SPEC);
  await expect(list('POST /users/:id')).rejects.toThrow('It has: GET /users/{id}.');
  await list('GET /users/:id');
  expect(await t.mail('test')).toEqual([expect.stringContaining('[write_tests]')]);

  await t.set('test', 'test.status', 'written');
  expect(t.needs('pending_action')[0]!.detail).toContain('team.yaml has no checks');
  await t.set('test', 'test.coverage_percent', 85);
  expect(await t.mail('architect')).toEqual([]);
  await t.set('test', 'test.coverage_percent', 84.9);
  expect([await t.get('refactor_priority'), await t.mail('architect')]).toEqual(['high', [expect.any(String)]]);
});

test('a deleted spec is noticed in under a second of the clock, and its restoring wakes test', async () => {
  const clock = manualClock();
  const t = await fullstack({ clock });
  const seen = new Promise<void>((resolve) => t.hub.mirrors.onChange((name) => name === 'api_specs.json' && resolve()));
  rmSync(join(t.repo.root, SPEC_PATH));
  await seen;
  await clock.advance(500);
  expect(await t.get('test.status')).toBe('api_spec_missing');
  expect(await t.violations()).toMatchObject([{ kind: 'api_spec_missing' }]);
  for (const agent of ['architect', 'backend']) expect(await t.mail(agent)).toHaveLength(1);

  await t.as('backend')('shared.restore', { name: 'api_specs.json' });
  expect(JSON.parse(t.repo.read(SPEC_PATH)).paths).toEqual({});
  expect([await t.get('test.status'), await t.mail('test')]).toEqual(['pending', [expect.stringContaining('is back')]]);
});

test("each role's tool calls are held to its part", async () => {
  const t = await fullstack();
  const file = (kind: 'edit' | 'read', path: string, content?: string): ToolCall => ({
    kind,
    tool: kind,
    paths: [join(t.repo.root, path)],
    content,
  });
  const shell = (command: string): ToolCall => ({ kind: 'shell', tool: 'Bash', paths: [], command });
  const tailwind = file('edit', 'frontend/app.css', '@tailwind base;');
  const cases: [string, ToolCall, string | undefined][] = [
    ['backend', file('edit', 'src/api/users.js'), undefined],
    ['backend', file('edit', 'test/users.test.js'), 'may not edit'],
    ['backend', file('edit', '.team/shared/status.json'), 'state_set'],
    ['backend', file('read', '.env'), 'may not read'],
    ['backend', shell('cat .env'), 'may not read'],
    ['backend', shell('npm test && git diff src/api'), undefined],
    ['backend', shell('cd db && DEBUG=1 npx prisma migrate dev'), 'may not run'],
    ['backend', shell(`bash -lc 'psql -c "drop table users"'`), 'may not run'],
    ['backend', shell('cat > db/1.sql <<EOF\npsql\nEOF'), undefined],
    ['backend', shell('echo x >> frontend/app.js'), 'may not edit'],
    ['frontend', file('edit', 'src/types/api.ts', '// @generated-by frontend'), undefined],
    ['frontend', file('edit', 'src/types/api.ts', 'export {}'), 'lacks "@generated-by"'],
    ['frontend', tailwind, 'only while css_framework'],
    ['frontend', shell('ls'), 'no shell'],
    ['frontend', { kind: 'network', tool: 'WebFetch', paths: [] }, 'no network'],
    ['test', file('edit', 'test/users.test.js'), undefined],
    ['test', file('edit', 'test/vitest.config.ts'), 'may not edit'],
    ['test', shell('npm test'), 'may not run'],
    ['architect', file('edit', '.team/shared/system_diagram.mermaid'), undefined],
    ['architect', file('edit', 'src/api/users.js'), 'may not edit'],
    ['architect', shell('rg import src | head'), undefined],
  ];
  for (const [agent, call, reason] of cases) {
    expect(t.hub.status.checkTool(agent, call), JSON.stringify(call)).toEqual(
      reason && expect.stringContaining(reason),
    );
  }
  await t.set(undefined, 'css_framework', 'tailwind');
  expect(t.hub.status.checkTool('frontend', tailwind)).toBeUndefined();

  t.repo.write('frontend/a.js', 'export {}');
  const missing = t.hub.status.missingDeliverables('frontend', ['frontend/a.js', 'frontend/gone.js']);
  expect(missing).toEqual(['frontend/a.js lacks "@generated-by"']);
});

test('the hub runs the tests, hands their failure to test, and runs them again once the API is mended', async () => {
  const t = await fullstack();
  const run = 'test -f mended || { echo GET /users gave 500; exit 1; }';
  await t.call('config.set', { changes: [{ path: ['checks', 'test'], value: { run } }] });
  await t.set('test', 'test.status', 'written');
  await expect.poll(() => t.mail('test')).toEqual([expect.stringContaining('GET /users gave 500')]);
  await t.set('test', 'test.failed_tests', ['GET /users']);
  t.repo.write('mended', '');
  await t.set('backend', 'backend.api_status', 'ready');
  await expect.poll(() => t.get('test')).toMatchObject({ status: 'passed', failed_tests: [] });
  expect((await t.mail('backend')).map((text) => text.split(' ')[0])).toEqual(['[mend_api]', '[confirm_api]']);
});

test('an agent in a worktree is told to publish by command, since nobody would see its copy', async () => {
  const t = await fullstack();
  await t.call('config.set', { changes: [{ path: ['isolation'], value: 'worktree' }] });
  const { dir } = await t.call('checkout.get', { agent: 'backend' });
  const reason = t.hub.status.checkTool('backend', { kind: 'edit', tool: 'Write', paths: [join(dir, SPEC_PATH)] });
  expect(reason).toContain('team shared put api_specs.json');
  await t.as('backend')('shared.put', { name: 'api_specs.json', text: SPEC });
  expect(t.repo.read(SPEC_PATH)).toBe(SPEC);
});

test('a spec is healed however often it is lost, unless the agents that mend it keep deleting it', async () => {
  const t = await fullstack();
  const loseIt = async (times: number) => {
    for (let time = 0; time < times; time++) {
      rmSync(join(t.repo.root, SPEC_PATH));
      await t.as('backend')('shared.restore', { name: 'api_specs.json' });
    }
  };
  await loseIt(7);
  expect([(await t.mail('architect')).length, t.needs('trigger_cycle')]).toEqual([7, []]);
  t.hub.status.setAgentsWorking(() => true);
  await loseIt(5);
  expect(t.needs('trigger_cycle')).toHaveLength(1);
});
