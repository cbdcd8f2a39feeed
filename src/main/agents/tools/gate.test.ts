import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualClock } from '../../../../test/clock';
import { testHub } from '../../../../test/hub';
import { MANIFEST_HOLD_MS } from '../../locks/held';

const TEAM = `version: 1
agents:
  A: { role: frontend, engine: claude }
  B: { role: backend, engine: manual }
checks:
  test: { run: npm test }
`;
const CONTRACT = '# Contract\n\n## frontend\n\n```yaml\nrole: frontend\nedit: [web/**]\nnetwork: false\n```\n';

async function setUp(team = TEAM, files = {}) {
  const clock = manualClock();
  const world = await testHub({ team, files, clock });
  const { agents, identity } = world.hub;
  /** Posts the hook as Claude Code does, and gives the reason for a denial. */
  const use = async (tool_name: string, tool_input: object, folder = '') => {
    const hook = { hook_event_name: 'PreToolUse', cwd: join(world.repo.root, folder), tool_name, tool_input };
    const answer: any = await agents.hook(identity.identify(identity.agentToken('A')), hook);
    return answer.hookSpecificOutput?.permissionDecisionReason;
  };
  return Object.assign(world, {
    clock,
    use,
    edit: (file_path: string) => use('Write', { file_path, content: '' }),
    shell: (command: string, folder?: string) => use('Bash', { command }, folder),
  });
}

test("another's file is denied by any spelling and through the shell, and a free one opens a card", async () => {
  const { as, call, repo, hub, edit, shell } = await setUp();
  await as('B')('lock.acquire', { task: 'API', files: ['src/api'] });
  expect(await edit('web/../src/api/new.js')).toContain('locked by B for API');
  for (const line of ['echo x >> src/api/a.js', `cd src && sed -i 's/a/b/' api/a.js`, 'bash -c "rm src/api/a.js"']) {
    expect(await shell(line)).toContain('locked by B for API');
  }
  expect(await shell('cat src/api/a.js 2>&1 > out.log; rm -rf dist .cache')).toBeUndefined();
  expect(hub.tasks.list().map(({ id }) => id)).toEqual(['API']);

  expect(await Promise.all([edit('web/页面.js'), shell('cat > web/b.js <<E\nb\nE')])).toEqual([undefined, undefined]);
  expect(hub.tasks.list({ owner: 'A' })).toMatchObject([{ id: 'T1', status: 'doing' }]);
  expect(
    hub.locks
      .heldBy('T1')
      .map(({ pattern }) => pattern)
      .sort(),
  ).toEqual(['web/b.js', 'web/页面.js']);
  const ofRun = hub.agents.gateOf('A', { task: (await call('task.create', { title: 'Run', owner: 'A' })).id });
  expect(await ofRun.starting({ kind: 'edit', tool: 'Write', paths: [join(repo.root, 'web/b.js')] })).toContain(
    'for T1',
  );
  expect(await edit('.team/team.yaml')).toContain('may not edit');
});

test('adding a dependency makes the manifest and the lockfile files of the task', async () => {
  const { hub, shell } = await setUp();
  for (const line of ['npm install', 'npm ci', 'npm i -g tsx', 'npm run add x', 'cd /tmp && npm i x'])
    await shell(line);
  expect(hub.tasks.list()).toEqual([]);
  expect(await shell('cd web && npm install -D left-pad 2>&1 | tail')).toBeUndefined();
  expect(hub.locks.heldBy('T1').map(({ pattern }) => pattern)).toEqual(['web/package.json', 'web/package-lock.json']);
});

test('an install locks the manifests that its folder, its options and its workspace make it change', async () => {
  const { hub, shell } = await setUp(TEAM, {
    'package.json': '\ufeff{ "workspaces": ["apps/*"] }',
    'pnpm-workspace.yaml': 'packages: [./apps/*, "!apps/old"]',
    'apps/api/package.json': '{ "name": "@x/api" }',
    'apps/old/package.json': '{ broken',
    'apps/web/package.json': '{ "name": "@x/site" }',
    'solo/package.json': '{}',
    'Cargo.lock': '',
    'crates/a/Cargo.toml': '',
  });
  const [api, old, web, solo] = ['apps/api', 'apps/old', 'apps/web', 'solo'].map((one) => `${one}/package.json`);
  const [npm, pnpm] = ['package-lock.json', 'pnpm-lock.yaml'];
  const locked = async (line: string, folder?: string) => {
    expect(await shell(line, folder)).toBeUndefined();
    const patterns = hub.locks.heldBy('T1').map(({ pattern }) => pattern);
    await hub.store.write(() => hub.locks.release('T1', 'the next line'));
    return patterns;
  };
  for (const [line, ...files] of [
    ['npm install --prefix solo'],
    ['npm i --prefix $DIR zod'],
    ['npm --prefix=apps/web i zod', web, `apps/web/${npm}`],
    ['cd solo && npm i zod', solo, `solo/${npm}`],
    ['cd apps/web/src && npm i zod', web, npm],
    ['npm i -w @x/site --workspace apps/api zod', web, api, npm],
    ['npm i -ws zod', api, old, web, npm],
    ['pnpm -C solo add zod', solo, pnpm],
    ['pnpm --filter site add zod', web, pnpm],
    [`pnpm add -F './apps/*' zod`, api, web, pnpm],
    ['pnpm --filter api... add zod', api, web, pnpm],
    ['pnpm --dir apps/web add -w zod', 'package.json', pnpm],
    ['yarn --cwd apps/web add zod', web, 'yarn.lock'],
    ['yarn workspace @x/api add zod', api, 'yarn.lock'],
    ['cd crates/a && cargo add serde', 'crates/a/Cargo.toml', 'Cargo.lock'],
  ])
    expect(await locked(line!), line).toEqual(files);
  expect(await locked('npm i zod > a.txt', 'apps/web')).toEqual(['apps/web/a.txt', web, npm]);
});

test('a run waits its turn at a manifest, but not to overwrite it, nor for a lock that lasts', async () => {
  const { hub, as, call, repo, clock } = await setUp();
  await as('B')('lock.acquire', { task: 'API', files: ['package.json', 'api/'] });
  const gateOf = async (title: string) =>
    hub.agents.gateOf('A', { task: (await call('task.create', { title, owner: 'A' })).id });
  const [first, second] = [await gateOf('First'), await gateOf('Second')];
  const install = (command: string) => first.starting({ kind: 'shell', tool: 'Bash', paths: [], command });
  const edit = (inPlace: boolean) =>
    second.starting({ kind: 'edit', tool: 'Edit', paths: [join(repo.root, 'package.json')], inPlace });
  const waiters = async () => (await call('lock.list', {}))[0]!.waiters;
  expect(await install('npm i -C api zod')).toContain('api/** is locked by B');
  expect(await edit(false)).toContain('package.json is locked by B');

  const installed = install('npm i zod');
  await expect.poll(waiters).toHaveLength(1);
  const edited = edit(true);
  await expect.poll(waiters).toHaveLength(2);
  await clock.advance(MANIFEST_HOLD_MS);
  expect([await installed, hub.locks.holderOf('package.json')?.task]).toEqual([undefined, 'T1']);
  await first.ended({ kind: 'shell', tool: 'Bash', paths: [], command: 'npm i zod' });
  await clock.advance(MANIFEST_HOLD_MS);
  expect([await edited, hub.locks.holderOf('package.json')?.task]).toEqual([undefined, 'T2']);
});

test('a slow install keeps its manifest until it ends, or its turn or the hub does', async () => {
  const world = await setUp();
  const install = { kind: 'shell' as const, tool: 'Bash', paths: [], command: 'npm install left-pad' };
  const holder = () => world.hub.locks.holderOf('package.json')?.agent;
  const gate = () => world.hub.agents.gateOf('A');
  const turnEnded = { agent: 'A', messages: [] } as any;
  for (const end of [
    () => gate().ended(install),
    () => world.hub.store.write(() => world.hub.store.emit('agent.turn_ended', turnEnded)),
    () => world.restart(),
  ]) {
    expect(await gate().starting(install)).toBeUndefined();
    await gate().ended({ ...install, command: 'ls' });
    await world.clock.advance(3 * MANIFEST_HOLD_MS);
    await world.hub.store.write(() => undefined);
    expect(holder()).toBe('A');
    await end();
    await expect.poll(() => world.clock.advance(1).then(holder)).toBeUndefined();
  }
});

test('a role that may not edit the manifest may not add a dependency', async () => {
  const contract = CONTRACT.replace('network: false', 'never_edit: ["**/package.json"]');
  const { hub, shell } = await setUp(TEAM, { '.team/contract.md': contract });
  expect(await shell('cd web && npm install -D left-pad')).toContain('may not edit web/package.json');
  expect(await shell('npm install')).toBeUndefined();
  expect(hub.tasks.list()).toEqual([]);
});

test('git commands that undo or move work are denied, and in a worktree only those that reach beyond it', async () => {
  const { shell } = await setUp();
  const denied = ['stash', '-C . reset --hard', 'clean -fdx', 'checkout .', 'restore a', '-c a=b commit -m x', 'push'];
  for (const line of denied) expect(await shell(`npm test && sudo git ${line}`)).toContain('Agents may not run `git');
  for (const line of [
    'git status',
    'git stash list',
    'git log --grep reset',
    'echo "git push"',
    'cat <<E\ngit push\nE',
  ]) {
    expect(await shell(line)).toBeUndefined();
  }
  const apart = await setUp(`${TEAM}isolation: worktree\n`);
  expect(await apart.shell('git commit -m x')).toBeUndefined();
  expect(await apart.shell('git stash pop')).toContain('may not run');
});

test("the contract's rules decide before any lock is taken", async () => {
  const { hub, use, edit, shell } = await setUp(TEAM, { '.team/contract.md': CONTRACT });
  expect(await edit('server.js')).toContain('It may edit: web/**');
  expect(await shell('echo x > server.js')).toContain('may not edit server.js');
  expect(await use('WebFetch', { url: 'http://localhost/' })).toContain('no network');
  expect(hub.tasks.list()).toEqual([]);
  expect(await edit('web/a.js')).toBeUndefined();
  expect(await shell('echo x > b.js', 'web')).toBeUndefined();
});

test("pre-approval covers the project's checks and edits inside own locks, and nothing else", async () => {
  const { hub, repo, call, edit } = await setUp();
  await edit('a.js');
  await edit('.claude/settings.json');
  const run = (command: string) => hub.agents.askPermission('A', { kind: 'shell', tool: 'Bash', paths: [], command });
  const change = (file: string) =>
    hub.agents.askPermission('A', { kind: 'edit', tool: 'Edit', paths: [join(repo.root, file)] });
  const requests = () => hub.attention.list('permission');

  const [check, own] = [run('npm test'), change('a.js')];
  await expect.poll(requests).toHaveLength(2);
  await call('attention.answer', { key: requests()[0]!.key, action: 'preapprove' });
  expect(await Promise.all([check, own, run('npm test')])).toEqual(['allow', 'allow', 'allow']);

  const others = [run('npm test; rm -r src'), change('b.js'), change('.claude/settings.json')];
  await expect.poll(requests).toHaveLength(3);
  for (const { key } of requests()) await call('attention.answer', { key, action: 'deny' });
  expect(await Promise.all(others)).toEqual(['deny', 'deny', 'deny']);
});
