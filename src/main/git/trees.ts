import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Env } from '../core/environment';
import { fields, joined, PATHS_AT_ONCE, type RunGit } from './run-git';

/** One version of a file as `<mode> <object id>`, or null where the file does not exist. */
export type Version = string | null;
export type Versions = ReadonlyMap<string, Version>;

export interface Difference {
  path: string;
  before: Version;
  after: Version;
}

/** For commits that only hold trees together for git's sake, and never reach the person's branch. */
const SCAFFOLD: Env = {
  GIT_AUTHOR_NAME: 'Bullpen',
  GIT_AUTHOR_EMAIL: 'bullpen@localhost',
  GIT_COMMITTER_NAME: 'Bullpen',
  GIT_COMMITTER_EMAIL: 'bullpen@localhost',
};

export function versionOf(mode = '000000', id = ''): Version {
  return mode === '000000' ? null : `${mode} ${id}`;
}

/** Builds, compares and merges trees in git's object store, leaving the person's index and files alone. */
export class Trees {
  private emptyId: string | undefined;

  constructor(
    private readonly run: RunGit,
    private readonly scratchDir: string,
  ) {}

  async empty(): Promise<string> {
    this.emptyId ??= await this.run(['mktree']);
    return this.emptyId;
  }

  /** The commit that a name stands for, or null where there is none, as on a branch with no commit yet. */
  async commitAt(name: string, cwd?: string): Promise<string | null> {
    return (await this.run(['rev-parse', '-q', '--verify', `${name}^{commit}`], { cwd, expect: [1] })) || null;
  }

  /** The last commit that two have in common. */
  async forkOf(a: string | null, b: string | null): Promise<string | null> {
    if (!a || !b || a === b) return a && b;
    return (await this.run(['merge-base', a, b], { expect: [1] })) || null;
  }

  /** Lends an index of its own, as the environment that points git at it. */
  async withIndex<Result>(use: (env: Env) => Promise<Result>): Promise<Result> {
    const file = join(this.scratchDir, randomUUID());
    try {
      return await use({ GIT_INDEX_FILE: file });
    } finally {
      await rm(file, { force: true });
    }
  }

  /** Sets entries of an index: the one that `env` names, or else that of the checkout at `cwd`. */
  async stage(files: Versions, where: { cwd?: string; env?: Env }): Promise<void> {
    if (files.size === 0) return;
    const gone = `0 ${'0'.repeat((await this.empty()).length)}`;
    const input = joined([...files].map(([path, version]) => `${version ?? gone}\t${path}`));
    await this.run(['update-index', '-z', '--index-info'], { ...where, input });
  }

  /** The tree of `base` with these files put in or taken out. */
  async overlay(base: string | null, files: Versions): Promise<string> {
    if (files.size === 0) return base ? this.run(['rev-parse', `${base}^{tree}`]) : this.empty();
    return this.withIndex(async (env) => {
      if (base) await this.run(['read-tree', base], { env });
      await this.stage(files, { env });
      return this.run(['write-tree'], { env });
    });
  }

  async compare(from: string | null, to: string): Promise<Difference[]> {
    const parts = fields(await this.run(['diff-tree', '-r', '-z', from ?? (await this.empty()), to]));
    return Array.from({ length: parts.length / 2 }, (_, i) => {
      const [oldMode, newMode, oldId, newId] = (parts[2 * i] ?? '').slice(1).split(' ');
      return { path: parts[2 * i + 1] ?? '', before: versionOf(oldMode, oldId), after: versionOf(newMode, newId) };
    });
  }

  /** Those of the paths that are files in a commit or tree. */
  async versionsIn(tree: string | null, paths: readonly string[]): Promise<Versions> {
    const versions = new Map<string, Version>();
    for (let i = 0; tree && i < paths.length; i += PATHS_AT_ONCE) {
      const some = paths.slice(i, i + PATHS_AT_ONCE).map((path) => `:(literal)${path}`);
      for (const line of fields(await this.run(['ls-tree', '-r', '-z', tree, '--', ...some]))) {
        const [mode, , id] = line.split(/\s/, 3);
        versions.set(line.slice(line.indexOf('\t') + 1), versionOf(mode, id));
      }
    }
    return versions;
  }

  async patch(from: string | null, to: string): Promise<string> {
    return this.run(['diff-tree', '-p', '-M', from ?? (await this.empty()), to]);
  }

  scaffold(tree: string, parent?: string): Promise<string> {
    const parents = parent ? ['-p', parent] : [];
    return this.run(['commit-tree', '--no-gpg-sign', '-m', 'Empty start', ...parents, tree], { env: SCAFFOLD });
  }

  /** Applies to `onto` what changed from `base` to `changed`. Files that conflict hold conflict markers. */
  async merge(
    base: string | null,
    onto: string | null,
    changed: string,
  ): Promise<{ tree: string; conflicts: string[] }> {
    if (base === onto) return { tree: changed, conflicts: [] };
    const treeOf = async (name: string | null): Promise<string> => (name ? `${name}^{tree}` : this.empty());
    // merge-tree finds the base by ancestry, so both sides get it as their parent.
    const parent = await this.scaffold(await treeOf(base));
    const sides = [await this.scaffold(await treeOf(onto), parent), await this.scaffold(await treeOf(changed), parent)];
    const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ...sides];
    const [tree = '', ...conflicts] = fields(await this.run(args, { expect: [1] }));
    return { tree, conflicts };
  }

  /** Applies to one file what changed from `base` to `changed`. Undefined where that conflicts. */
  async mergeFile(path: string, base: Version, onto: Version, changed: Version): Promise<Version | undefined> {
    if (base === onto) return changed;
    const treeOf = (version: Version): Promise<string> => this.overlay(null, new Map([[path, version]]));
    const { tree, conflicts } = await this.merge(await treeOf(base), await treeOf(onto), await treeOf(changed));
    return conflicts.length > 0 ? undefined : ((await this.versionsIn(tree, [path])).get(path) ?? null);
  }

  /** Writes these versions over the files of a checkout, and leaves its index alone. */
  async writeOut(dir: string, files: Versions): Promise<void> {
    for (const [path, version] of files) if (!version) await rm(join(dir, path), { force: true });
    const present = new Map([...files].filter(([, version]) => version));
    if (present.size === 0) return;
    await this.withIndex(async (env) => {
      await this.stage(present, { cwd: dir, env });
      await this.run(['checkout-index', '--force', '--all'], { cwd: dir, env });
    });
  }
}
