import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { readdir, readFile, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Core } from '../core/core';
import { writeWhole } from '../core/write-whole';
import { databaseIn } from '../store/backups';
import type { Branch } from './branch';
import type { Worktree } from './provision';
import type { RunGit } from './run-git';
import type { Trees } from './trees';

/** The worktree in which checks and commit hooks run. No agent's name starts with an underscore. */
export const PROVING = '_checks';

export const branchOf = (agent: string): string => `bullpen/${agent}`;

/** Makes and finds worktrees. They lie outside the project, since many tools skip any path with `.git` in it. */
export class Worktrees {
  private parent: string | undefined;
  private readonly opening = new Map<string, Promise<Worktree>>();

  constructor(
    private readonly core: Core,
    private readonly git: { run: RunGit; trees: Trees; branch: Branch },
  ) {}

  folderOf(name: string): string {
    this.parent ??= this.chooseParent();
    return join(this.parent, name);
  }

  names(): Promise<string[]> {
    return readdir(this.folderOf(''));
  }

  /** The worktree of that name, which is made, or mended after a kill or a move of the project, as need be. */
  open(name: string): Promise<Worktree> {
    const work = this.opening.get(name) ?? this.make(name).finally(() => this.opening.delete(name));
    this.opening.set(name, work);
    return work;
  }

  async openFor(agent: string): Promise<string> {
    return (await this.open(agent)).dir;
  }

  /** A moved project keeps its worktrees; a copied one gets its own. */
  private chooseParent(): string {
    const { project, environment } = this.core;
    const record = join(project.dataDir, 'worktrees.json');
    const earlier: { dataDir: string; parent: string } | undefined = existsSync(record)
      ? JSON.parse(readFileSync(record, 'utf8'))
      : undefined;
    const ours = earlier && (earlier.dataDir === project.dataDir || !existsSync(databaseIn(earlier.dataDir)));
    const { XDG_DATA_HOME, HOME = homedir() } = environment.person;
    const fresh = `${basename(project.root)}-${randomBytes(3).toString('hex')}`;
    const parent = ours ? earlier.parent : join(XDG_DATA_HOME || join(HOME, '.local/share'), 'bullpen', fresh);
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    writeWhole(record, JSON.stringify({ dataDir: project.dataDir, parent }));
    return realpathSync(parent);
  }

  private async gitDirOf(dir: string): Promise<string | undefined> {
    const pointer = await readFile(join(dir, '.git'), 'utf8').catch(() => '');
    const gitDir = resolve(dir, pointer.replace('gitdir:', '').trim());
    return pointer && existsSync(join(gitDir, 'commondir')) ? gitDir : undefined;
  }

  private async make(name: string): Promise<Worktree> {
    const { run } = this.git;
    const dir = this.folderOf(name);
    if (existsSync(dir) && !(await this.gitDirOf(dir))) await run(['worktree', 'repair', dir], { expect: [1, 128] });
    const gitDir = (await this.gitDirOf(dir)) ?? (await this.add(name, dir));
    // The index is written last, so without one the first checkout has not finished.
    if (!existsSync(join(gitDir, 'index'))) {
      await rm(join(gitDir, 'index.lock'), { force: true });
      await run(['read-tree', '--reset', '-u', 'HEAD'], { cwd: dir });
    }
    return { dir, gitDir };
  }

  private async add(name: string, dir: string): Promise<string> {
    const { run, trees, branch } = this.git;
    if (name === PROVING) await rm(dir, { recursive: true, force: true });
    // A folder that git has forgotten may still hold work, so it is moved aside.
    else if (existsSync(dir)) await rename(dir, `${this.folderOf('')}-${name}-${Date.now()}`);
    const from = name === PROVING ? await trees.commitAt('HEAD') : await branch.start(await branch.name());
    const start = from ?? (await trees.scaffold(await trees.empty()));
    const own = branchOf(name);
    const where = name === PROVING ? ['--detach', dir, start] : ['-b', own, dir, start];
    const resumed = name !== PROVING && (await branch.tip(own));
    await run(['worktree', 'add', '--force', '--force', '--no-checkout', ...(resumed ? [dir, own] : where)]);
    return run(['rev-parse', '--absolute-git-dir'], { cwd: dir });
  }
}
