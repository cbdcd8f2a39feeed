import { setTimeout } from 'node:timers/promises';
import { messageOf, Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { fields, type RunGit } from './run-git';
import type { Scanner } from './scanner';
import type { Trees, Version, Versions } from './trees';

const INDEX_TRIES = 20;
const INDEX_RETRY_MS = 150;

export interface Advance {
  branch: string;
  from: string | null;
  to: string;
  /** Where the files were edited in the project's own folder: the versions that were given to `git commit`. */
  shown?: Versions;
}

/** The branch that tasks are committed to. */
export class Branch {
  constructor(
    private readonly core: Core,
    private readonly git: { run: RunGit; trees: Trees; scanner: Scanner },
  ) {
    core.life.onStart(async () => {
      // With HEAD detached there is none to choose yet, and the first task to land says so.
      await this.name().catch((error: unknown) => core.log.info(messageOf(error)));
    });
  }

  /** The branch that the project's own folder is on; null when HEAD is detached. */
  async checkedOut(): Promise<string | null> {
    return (await this.git.run(['branch', '--show-current'])) || null;
  }

  /** team.yaml's `branch`, or else the one that was checked out at the first start. */
  async name(): Promise<string> {
    const { config, store } = this.core;
    const chosen = config.current.branch ?? store.meta.get<string>('branch');
    if (chosen) return chosen;
    const current = await this.checkedOut();
    if (!current) throw new Refusal('blocked', 'The project is on no branch. Switch to one with `git switch`.');
    await store.write(() => this.choose(current));
    return current;
  }

  /** A write. */
  choose(name: string): void {
    this.core.store.meta.set('branch', name);
  }

  /** The branch's commit; null before its first. */
  tip(branch: string): Promise<string | null> {
    return this.git.trees.commitAt(`refs/heads/${branch}`);
  }

  /** What new work builds on. A branch that does not exist yet starts where the project's folder stands. */
  async start(branch: string): Promise<string | null> {
    return (await this.tip(branch)) ?? this.git.trees.commitAt('HEAD');
  }

  async contains(branch: string, commit: string): Promise<boolean> {
    return (await this.git.trees.forkOf(await this.tip(branch), commit)) === commit;
  }

  /** Moves the branch on by one commit, and the checkout that is on it. False where it has moved meanwhile. Repeatable. */
  async advance({ branch, from, to, shown }: Advance): Promise<boolean> {
    const { run } = this.git;
    const dir = await this.folderOn(branch);
    const editedThere = shown && dir === this.core.project.root;
    if (!(await this.contains(branch, to))) {
      const tip = await this.tip(branch);
      if (tip && tip !== from) return false;
      if (dir && !editedThere) await this.fastForward(dir, to);
      else await run(['update-ref', '-m', 'bullpen: land a task', `refs/heads/${branch}`, to, tip ?? '']);
    }
    if (editedThere) await this.adopt(dir, from, to, shown);
    return true;
  }

  private async folderOn(branch: string): Promise<string | undefined> {
    if ((await this.checkedOut()) === branch) return this.core.project.root;
    const lines = fields(await this.git.run(['worktree', 'list', '--porcelain', '-z']));
    return lines[lines.indexOf(`branch refs/heads/${branch}`) - 2]?.slice('worktree '.length);
  }

  private async fastForward(cwd: string, to: string): Promise<void> {
    const args = ['merge', '--ff-only', '--no-autostash', '--no-overwrite-ignore', '--quiet', to];
    await this.git.run(args, { cwd }).catch((error: unknown) => {
      throw new Refusal('blocked', `Nothing was committed, and your files are untouched. ${messageOf(error)}`);
    });
  }

  /** Tells the index that the files are committed now, and passes on what a commit hook rewrote in them. */
  private async adopt(dir: string, from: string | null, to: string, shown: Versions): Promise<void> {
    const { trees, scanner } = this.git;
    const landed = await trees.compare(from, to);
    const paths = landed.map(({ path }) => path);
    const dirty = new Map((await scanner.scan(dir, paths)).changes.map((change) => [change.path, change]));
    const rewritten = new Map<string, Version>();
    const entries = new Map<string, Version>();
    for (const { path, before, after } of landed) {
      const expected = shown.has(path) ? shown.get(path) : before;
      const { working = after, staged = after } = dirty.get(path) ?? {};
      if (expected !== after && working === expected) rewritten.set(path, after);
      // What the person had staged and kept out of the commit stays staged.
      const holdsMore = working !== expected && working !== after;
      entries.set(path, (holdsMore && (await trees.mergeFile(path, before, staged, after))) || after);
    }
    await trees.writeOut(dir, rewritten);
    for (const { path } of await trees.compare(to, 'HEAD')) entries.delete(path);
    for (let tries = 1; ; tries++) {
      try {
        return await trees.stage(entries, { cwd: dir });
      } catch (error) {
        // An editor's or an agent's own git command holds the index for a moment.
        if (tries === INDEX_TRIES) throw error;
        await setTimeout(INDEX_RETRY_MS);
      }
    }
  }
}
