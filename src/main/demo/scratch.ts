import { cp, mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import type { Language } from '../../shared/api/lobby';
import { findProject, type Project } from '../core/project';
import type { Machine } from '../setup/propose';

const SCRATCH_PREFIX = 'bullpen-demo-';

export function isDemo(root: string): boolean {
  return basename(dirname(root)).startsWith(SCRATCH_PREFIX);
}

export async function createDemoProject({ appRoot, env }: Machine, language: Language): Promise<Project> {
  const root = join(await realpath(await mkdtemp(join(tmpdir(), SCRATCH_PREFIX))), `scripted-demo${language}`);
  await cp(join(appRoot, 'resources', 'demo', 'project'), root, { recursive: true });
  await execa('git', ['init'], { cwd: root, env, extendEnv: false });
  return findProject(root) as Project;
}
