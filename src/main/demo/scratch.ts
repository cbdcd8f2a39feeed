import { cp, mkdtemp, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import type { Language } from '../../shared/api/lobby';
import { writeShim } from '../core/environment';
import { findProject, type Project } from '../core/project';
import type { Machine } from '../setup/propose';

const SCRATCH_PREFIX = 'bullpen-demo-';

/** The demo commits under its own name, whatever the person's git would sign, convert or run. */
const GIT_SETTINGS = {
  'user.name': 'Bullpen demo',
  'user.email': 'demo@example.invalid',
  'commit.gpgsign': 'false',
  'core.autocrlf': 'false',
  'core.hooksPath': '.git/hooks',
};

export function isDemo(root: string): boolean {
  return basename(dirname(root)).startsWith(SCRATCH_PREFIX);
}

/** A scratch copy of the sample project, whose team follows a script once its hub starts. */
export async function createDemoProject({ appRoot, env }: Machine, language: Language, fast = false): Promise<Project> {
  const source = join(appRoot, 'resources', 'demo');
  const root = join(await realpath(await mkdtemp(join(tmpdir(), SCRATCH_PREFIX))), 'scripted-demo');
  await cp(join(source, 'project'), root, { recursive: true });
  await cp(join(source, 'team.yaml'), join(root, '.team', 'team.yaml'));
  await writeFile(join(root, '.gitignore'), '.team/shared/\nlcov.info\n');
  const git = execa({ cwd: root, env, extendEnv: false });
  await git`git init --initial-branch=main`;
  for (const [key, value] of Object.entries(GIT_SETTINGS)) await git`git config ${key} ${value}`;
  await git`git add --all`;
  await git`git commit --message ${'Open the tea shop'}`;

  // Both run on Bullpen's own runtime, so the demo needs no Node on the person's PATH.
  const project = findProject(root) as Project;
  const script = [join(source, 'agent.js'), language, fast ? 'fast' : 'paced', join(appRoot, 'bin', 'team.cjs')];
  writeShim(project, 'scripted-agent', script);
  writeShim(project, 'node', []);
  return project;
}
