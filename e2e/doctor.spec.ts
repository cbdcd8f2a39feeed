import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnosis } from '../src/shared/api/doctor';
import { teamIn } from '../test/team';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { test } from './support/crew';

const troubles = ({ findings }: Diagnosis) =>
  findings.flatMap(({ about, level, text }) => (level === 'ok' ? [] : `${level} ${about}: ${text}`));

test('the doctor names what to fix, with no hub and no valid team', async ({ newRepo }) => {
  const repo = newRepo({
    '.team/team.yaml': `version: 1
agents:
  A: { role: frontend, engine: claude }
  B: { role: backend, engine: codex }
  C: { role: support, engine: command, command: [no-such-program] }
  D: { role: database, engine: gemini, env: { GEMINI_PATH: /bin/sh } }
routing:
  - { match: [page], to: fronted }
  - { match: [api], to: Backend }
`,
  });
  writeFileSync(join(repo.bin, 'codex'), '#!/bin/sh\necho codex-cli 0.9.0\n', { mode: 0o755 });
  const { run } = teamIn(repo);
  const { stdout, exitCode } = await run(['doctor']);
  expect(exitCode).toBe(1);
  expect(stdout).not.toContain('D cannot start');
  expect(stdout.match(/\w+(?= is no agent or role)/g)).toEqual(['fronted']);
  expect(stdout).toMatch(/codex +0\.9\.0 +edit, shell +proved +terminal, headless +B/);
  expect(stdout).toMatch(
    /not trusted[\s\S]*no-such-program is not installed[\s\S]*CLAUDE_PATH is[\s\S]*0\.9\.0 is older/,
  );

  repo.write('.team/team.yaml', 'version: 1\nagents: [');
  const broken = await run(['doctor', '--json']);
  expect(troubles(JSON.parse(broken.stdout))).toEqual([expect.stringMatching(/^fail team\.yaml: /)]);
});

test('the doctor tries a real round trip, with a hub and without', async ({ launch, model }) => {
  const yaml = 'version: 1\nagents:\n  A: { role: frontend, engine: claude }\n  B: { role: backend, engine: codex }\n';
  const app = await launch({ team: yaml, page: false, prepare: (repo) => installClis(repo, model) });
  const tryLive = async (): Promise<Diagnosis> =>
    JSON.parse((await app.team.run(['doctor', '--live', '--json'])).stdout);
  model.script('B', (turn) => turn.fail(401));
  const withHub = await tryLive();
  await app.stop();
  for (const diagnosis of [withHub, await tryLive()]) {
    expect(troubles(diagnosis)).toEqual([expect.stringMatching(/^fail codex: .*401/)]);
    expect(diagnosis.findings).toContainEqual({
      about: 'claude',
      level: 'ok',
      text: expect.stringContaining('answered'),
    });
    for (const { cli } of diagnosis.engines) expect(cli?.version).toBe(cli?.tested);
  }
  expect(model.requestsOf('A')).toHaveLength(2);
});
