import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Env } from '../core/environment';
import { providedIn, provision } from '../git/provision';
import { PROVING } from '../git/worktrees';
import type { Parts } from './parts';

/** Where HEAD points while the project has no commit yet. */
const UNBORN = 'refs/bullpen/first';

/** Makes the one reused worktree show `tree`, staged on top of `base`, with nothing left of the last use. */
export async function layOut(parts: Parts, base: string | null, tree: string): Promise<{ cwd: string; env: Env }> {
  const { git } = parts;
  const worktree = await git.worktrees.open(PROVING);
  const where = { cwd: worktree.dir };
  // Nothing else works here, so a lock can only be left from a kill.
  for (const lock of ['index.lock', 'HEAD.lock']) await rm(join(worktree.gitDir, lock), { force: true });
  if (base) await git.run(['update-ref', '--no-deref', 'HEAD', base], where);
  else {
    await git.run(['update-ref', '-d', UNBORN]);
    await git.run(['symbolic-ref', 'HEAD', UNBORN], where);
  }
  await git.run(['read-tree', '--reset', '-u', tree], where);
  const provided = (await providedIn(worktree)).paths.map((path) => `--exclude=/${path.replace(/[[*?\\]/g, '\\$&')}`);
  await git.run(['clean', '-ffdq', ...provided], where);
  const env = git.agentWorktrees.portsOf(PROVING);
  await provision(parts, git, worktree, env);
  return { ...where, env };
}
