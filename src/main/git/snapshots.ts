import type { Snapshot } from '../../shared/api/git';
import { DAY_MS } from '../../shared/days';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { RunGit } from './run-git';
import type { Change, Scanner } from './scanner';
import type { Trees, Version } from './trees';
import type { Worktrees } from './worktrees';

const KEPT_MS = 30 * DAY_MS;
const REFS = 'refs/bullpen/snapshots';

type Row = Omit<Snapshot, 'paths'> & { tree: string; paths: string };
type Occasion = Pick<Snapshot, 'worktree' | 'task' | 'reason'>;
type Saved = Omit<Change, 'committed'>;

/** Saves and restores uncommitted work. A snapshot is a tree with the folders `working` and `staged`. */
export class Snapshots {
  constructor(
    private readonly core: Core,
    private readonly git: { run: RunGit; trees: Trees; scanner: Scanner; worktrees: Worktrees },
  ) {}

  /** Gives the snapshot's id, or null where there is nothing to save. One that repeats the last is not saved again. */
  async save(occasion: Occasion, files: readonly Saved[]): Promise<number | null> {
    if (files.length === 0) return null;
    const { store, clock } = this.core;
    const { worktree, task, reason } = occasion;
    const versions = new Map<string, Version>();
    for (const { path, working, staged } of files)
      versions.set(`working/${path}`, working).set(`staged/${path}`, staged);
    const tree = await this.git.trees.overlay(null, versions);
    const paths = JSON.stringify(files.map(({ path }) => path));
    const last = store.sql<Row>('SELECT * FROM snapshots WHERE worktree IS ? ORDER BY id DESC LIMIT 1').get(worktree);
    if (last?.tree === tree && last.paths === paths && last.task === task && last.reason === reason) return last.id;
    await this.expire();
    await this.git.run(['update-ref', `${REFS}/${tree}`, tree]);
    return store.write(() => {
      const { lastInsertRowid } = store
        .sql('INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?, ?, ?)')
        .run(clock.now(), worktree, task, reason, tree, paths);
      const snapshot = Number(lastInsertRowid);
      store.emit('snapshot.taken', { snapshot, task, agent: worktree, reason });
      return snapshot;
    });
  }

  list(task: string | undefined, limit: number): Snapshot[] {
    const { store } = this.core;
    const rows = task
      ? store.sql<Row>('SELECT * FROM snapshots WHERE task = ? ORDER BY id DESC LIMIT ?').all(task, limit)
      : store.sql<Row>('SELECT * FROM snapshots ORDER BY id DESC LIMIT ?').all(limit);
    return rows.map(({ tree: _tree, paths, ...row }) => ({ ...row, paths: JSON.parse(paths) }));
  }

  /** Puts files and their staged versions back. What they replace becomes the snapshot `undo`. */
  async restore(id: number, only?: readonly string[]): Promise<{ restored: string[]; undo: number | null }> {
    const { trees, scanner, worktrees } = this.git;
    const { store, project } = this.core;
    const row = store.sql<Row>('SELECT * FROM snapshots WHERE id = ?').get(id);
    if (!row) throw new Refusal('not_found', `There is no snapshot ${id}. \`team snapshot list\` shows them.`);
    const paths: string[] = JSON.parse(row.paths);
    const unknown = only?.find((path) => !paths.includes(path));
    if (unknown) throw new Refusal('not_found', `Snapshot ${id} does not hold ${unknown}. Give paths from the root.`);

    const dir = row.worktree ? await worktrees.openFor(row.worktree) : project.root;
    const saved = await this.contentsOf(row.tree);
    const { base, changes, tooLarge } = await scanner.scan(dir);
    const unsaved = (only ?? paths).find((path) => tooLarge.includes(path));
    if (unsaved) throw new Refusal('too_large', `${unsaved} is now too large to be saved first. Move it away.`);
    const committed = await trees.versionsIn(base, only ?? paths);
    const dirty = new Map(changes.map((change) => [change.path, change]));
    const replaced: Saved[] = [];
    const working = new Map<string, Version>();
    const staged = new Map<string, Version>();
    for (const path of only ?? paths) {
      const clean = committed.get(path) ?? null;
      const now = dirty.get(path) ?? { path, working: clean, staged: clean };
      if (now.working === saved(`working/${path}`) && now.staged === saved(`staged/${path}`)) continue;
      replaced.push(now);
      working.set(path, saved(`working/${path}`));
      staged.set(path, saved(`staged/${path}`));
    }
    const undo = await this.save({ worktree: row.worktree, task: row.task, reason: 'restore' }, replaced);
    await trees.writeOut(dir, working);
    await trees.stage(staged, { cwd: dir });
    const restored = [...working.keys()];
    await store.write(() => store.emit('snapshot.restored', { snapshot: id, task: row.task, paths: restored }));
    return { restored, undo };
  }

  private async contentsOf(tree: string): Promise<(path: string) => Version> {
    const files = await this.git.trees.compare(null, tree);
    const versions = new Map(files.map(({ path, after }) => [path, after]));
    return (path) => versions.get(path) ?? null;
  }

  /** The newest snapshot of a worktree stays however old it is, since it may be all that is left of that work. */
  private async expire(): Promise<void> {
    const { store, clock } = this.core;
    const old = `FROM snapshots AS s WHERE at < ? AND (worktree IS NULL OR
      id < (SELECT max(id) FROM snapshots WHERE worktree = s.worktree))`;
    const before = clock.now() - KEPT_MS;
    if (!store.sql(`SELECT 1 ${old}`).get(before)) return;
    const trees = await store.write(() => store.sql<string>(`DELETE ${old} RETURNING tree`).pluck().all(before));
    const unused = [...new Set(trees)].filter((tree) => !store.sql('SELECT 1 FROM snapshots WHERE tree = ?').get(tree));
    await this.git.run(['update-ref', '--stdin'], { input: unused.map((tree) => `delete ${REFS}/${tree}\n`).join('') });
  }
}
