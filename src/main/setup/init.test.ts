import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { appRoot, makeRepo } from '../../../test/repo';
import { LANGUAGES } from '../../shared/api/lobby';
import { findProject } from '../core/project';
import { type InitChoices, initProject } from './init';
import { teamJsonSchema } from './json-schema';
import { propose } from './propose';
import { listTemplates, readFolder } from './templates';

function repoWith(files: Record<string, string> = {}) {
  const repo = makeRepo(files);
  onTestFinished(repo.remove);
  const machine = { appRoot, env: repo.env };
  const init = (choices: Partial<InitChoices> = {}) =>
    initProject(findProject(repo.root)!, machine, {
      template: 'squad',
      language: 'en',
      engineFor: () => undefined,
      ...choices,
    });
  return { ...repo, init, propose: () => propose(repo.root, machine) };
}

const conforms = new Ajv2020({ strict: false, logger: false }).compile(JSON.parse(teamJsonSchema()));

test.each(listTemplates(appRoot))('$name is whole in each language, and fits the JSON Schema', async (template) => {
  const [english, chinese] = LANGUAGES.map((language) => readFolder(join(template.folder, language)));
  expect([...chinese.keys()]).toEqual([...english.keys()].filter((path) => !path.endsWith('.json')));
  for (const language of LANGUAGES) {
    const repo = repoWith();
    const { created } = await repo.init({ template: template.name, language });
    for (const path of created) expect(repo.read(path)).not.toMatch(/\{\{(project|paths)/);
    conforms(parse(repo.read('.team/team.yaml')));
    expect(conforms.errors).toBeNull();
  }
});

test('the shipped JSON Schema is the generated one (`vitest run src/main/setup -u` writes it)', async () => {
  await expect(teamJsonSchema()).toMatchFileSnapshot(join(appRoot, 'resources', 'team.schema.json'));
});

test('the JSON Schema refuses a misspelt key', () => {
  expect(conforms({ version: 1, agents: { A: { role: 'x', engine: 'claude', modle: 'opus' } } })).toBe(false);
});

test('init touches no file that is there, and refuses a second time', async () => {
  const repo = repoWith({ '.team/roles/backend/SOUL.md': 'Mine' });
  expect((await repo.init()).kept).toEqual(['.team/roles/backend/SOUL.md']);
  expect(repo.read('.team/roles/backend/SOUL.md')).toBe('Mine');
  await expect(repo.init()).rejects.toMatchObject({ code: 'conflict' });
});

test('every agent gets a CLI that is installed', async () => {
  const repo = repoWith();
  writeFileSync(join(repo.bin, 'codex'), '', { mode: 0o755 });
  expect(new Set((await repo.init()).agents.map(({ engine }) => engine))).toEqual(new Set(['codex']));
});

test.each([
  [{ 'package.json': '\ufeff{\r\n"scripts": {"test": "jest"}}\r\n', 'yarn.lock': '' }, 'yarn test --coverage'],
  [{ 'package.json': '{"scripts": {"test": "echo \\"Error: no test specified\\" && exit 1"}}' }, undefined],
  [
    { 'package.json': '{"scripts": {"test": "mocha"}, "devDependencies": {"nyc": "15"}}' },
    'npx --no-install nyc --reporter=lcov npm test',
  ],
  [{ 'package.json': '{broken', Makefile: 'test:\r\n\ttrue\r\n' }, 'make test'],
  [{ 'tests/test_a.py': '', 'pyproject.toml': 'pytest-cov', 'uv.lock': '' }, 'uv run pytest --cov --cov-report=xml'],
  [{ 'go.mod': '' }, 'go test -coverprofile=coverage.out ./...'],
])('the test command of %j is %s', async (files, run) => {
  expect((await repoWith(files).propose()).check?.run).toBe(run);
});

test.each([
  ['trio', 'a small library', ['src/index.ts', 'test/index.test.ts', 'README.md']],
  ['squad', 'an app with a client and a server', ['web/cart.js', 'server/orders.js']],
  ['squad', 'a large library', Array.from({ length: 201 }, (_, index) => `src/${index}.ts`)],
  ['studio', 'a folder of articles', ['a.md', 'b.md', 'c.md', 'd.md', 'e.md']],
])('%s is suggested for %s', async (template, _, paths) => {
  expect((await repoWith(Object.fromEntries(paths.map((path) => [path, '']))).propose()).template).toBe(template);
});
