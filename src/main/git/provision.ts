import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, readlink, stat, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Env } from '../core/environment';
import { writeWhole } from '../core/write-whole';
import { fields, type RunGit } from './run-git';
import { lastLines, type RunProgram } from './run-program';

const SETUP_TIMEOUT_SECONDS = 1800;
/** The set-up command runs again when one of these changes. */
const MANIFESTS = [
  '*package.json',
  '*.lock',
  '*-lock.*',
  '*requirements*.txt',
  '*pyproject.toml',
  '*go.mod',
  '*pom.xml',
];

export interface Worktree {
  dir: string;
  /** Its folder under the git directory. */
  gitDir: string;
}

interface Provided {
  /** What the set-up command last ran on. */
  stamp: string;
  /** What was put there and git does not ignore. It is nobody's work, and is never committed. */
  paths: string[];
}

const recordOf = ({ gitDir }: Worktree): string => join(gitDir, 'bullpen-provided.json');

export async function providedIn(worktree: Worktree): Promise<Provided> {
  const path = recordOf(worktree);
  return existsSync(path) ? JSON.parse(await readFile(path, 'utf8')) : { stamp: '', paths: [] };
}

/**
 * Links each installed package. Links among them are copied as they are, so that a workspace's own packages
 * resolve inside the worktree, not to the half-edited ones in the project's folder.
 */
async function borrowPackages(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  const present = new Set(await readdir(to));
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) await borrowPackages(source, target);
    else if (present.has(entry.name)) continue;
    else if (entry.isSymbolicLink()) await symlink(await readlink(source), target, 'junction');
    else if (entry.isDirectory()) await symlink(source, target, 'junction');
  }
}

/** A file that was moved into place keeps its old time of writing, so its time of change counts. */
async function copyIfNewer(source: string, target: string): Promise<void> {
  if (existsSync(target) && (await stat(target)).mtimeMs >= (await stat(source)).ctimeMs) return;
  await cp(source, target, { recursive: true, dereference: true });
}

/** Gives a worktree what git does not: the listed ignored files, and the result of the set-up command. */
export async function provision(
  core: Core,
  { run, runProgram }: { run: RunGit; runProgram: RunProgram },
  worktree: Worktree,
  env: Env,
): Promise<void> {
  const { root } = core.project;
  const { dir } = worktree;
  const { copy, setup } = core.config.current;
  const list = async (cwd: string, ...args: string[]): Promise<string[]> =>
    fields(await run(['ls-files', '-z', ...args], { cwd }));
  const earlier = await providedIn(worktree);
  const paths = new Set(earlier.paths);

  const copied = copy.length > 0 ? await list(root, '--others', '--', ...copy.map((path) => `:(glob)${path}`)) : [];
  for (const path of copied) {
    await copyIfNewer(join(root, path), join(dir, path));
    paths.add(path);
  }
  const manifests = await list(dir, '--stage', '--', ...MANIFESTS);
  const stamp = JSON.stringify([setup, manifests]);
  if (!setup) {
    const packages = manifests.flatMap((line) => /\t(.*)package\.json$/s.exec(line)?.[1] ?? []);
    for (const modules of new Set(['', ...packages].map((folder) => `${folder}node_modules/`))) {
      if (!existsSync(join(root, modules)) || !existsSync(dirname(join(dir, modules)))) continue;
      await borrowPackages(join(root, modules), join(dir, modules));
      paths.add(modules);
    }
  } else if (stamp !== earlier.stamp) {
    const untracked = (): Promise<string[]> => list(dir, '--others', '--exclude-standard', '--directory');
    const before = new Set(await untracked());
    const result = await runProgram({
      name: 'setup',
      run: setup,
      cwd: dir,
      env,
      timeoutSeconds: SETUP_TIMEOUT_SECONDS,
    });
    if (!result.passed) {
      throw new Refusal('failed', `The set-up command \`${setup}\` failed in ${dir}:\n${lastLines(result.output)}`);
    }
    for (const path of await untracked()) if (!before.has(path)) paths.add(path);
  }
  writeWhole(recordOf(worktree), JSON.stringify({ stamp, paths: [...paths] }));
}
