import type { TaskRecord } from '../../shared/task';
import type { Change } from '../git/scanner';
import type { Difference, Version } from '../git/trees';
import { isManifest } from '../locks/patterns';
import type { Parts } from './parts';

/** What a task did to a manifest while it held it. There is no `to` while it still does. */
interface Edit {
  task: string;
  from: Version;
  to?: Version;
}

/** A manifest's uncommitted edits, oldest first, and the committed version that they build on. */
interface History {
  committed: Version;
  edits: Edit[];
}

/** A manifest in which the edits of these other tasks cannot be told from the task's own. */
export interface Tangle {
  path: string;
  tasks: string[];
}

const keyOf = (path: string): string => `manifest:${path}`;
const historyOf = ({ store }: Parts, path: string): History =>
  store.meta.get<History>(keyOf(path)) ?? { committed: null, edits: [] };

/** Tasks take turns at a manifest in a shared checkout. This notes the file at each turn, to tell their edits apart. */
export function followManifests(parts: Parts): void {
  const { store, git, log, tasks, claims } = parts;

  const note = async (path: string, task: string, takes: boolean): Promise<void> => {
    const last = historyOf(parts, path).edits.at(-1);
    const holds = last?.task === task && last.to === undefined;
    if (takes === holds) return;
    const { base, changes } = await git.scanUnder([path]);
    const committed = (await git.trees.versionsIn(base, [path])).get(path) ?? null;
    const { working } = changes[0] ?? { working: committed };
    await store.write(() => {
      const earlier = historyOf(parts, path);
      const standing = working !== committed && earlier.committed === committed ? earlier.edits : [];
      const edits: Edit[] = standing.map((edit) => ({ to: working, ...edit })).filter(({ from, to }) => from !== to);
      store.meta.set(keyOf(path), { committed, edits: takes ? [...edits, { task, from: working }] : edits });
    });
  };
  const follow = ({ task, patterns }: { task: string; patterns: string[] }, takes: boolean): void => {
    for (const path of patterns.filter(isManifest)) {
      const { id, owner } = tasks.find(task) ?? { id: task, owner: null };
      if (git.worktreeOf(owner)) return;
      log.background(
        `noting ${path}`,
        claims.turns.run(() => note(path, id, takes)),
      );
    }
  };
  store.after('lock.granted', ({ data }) => data.cause !== 'assign' && follow(data, true));
  store.after('lock.released', ({ data }) => follow(data, false));
}

/** Takes what other tasks have done out of the manifests among a task's changes. */
export async function withoutOthers(
  parts: Parts,
  { id, startedAt }: TaskRecord,
  changes: readonly Change[],
): Promise<{ own: Change[]; tangles: Tangle[] }> {
  // What a task left behind before this one began counts as the person's, who is asked about it.
  const isOthers = ({ task }: Edit): boolean =>
    task !== id && (parts.tasks.find(task)?.endedAt ?? Infinity) > (startedAt ?? 0);
  const own: Change[] = [];
  const tangles: Tangle[] = [];
  for (const change of changes) {
    const { path, working, committed } = change;
    const history = isManifest(path) ? historyOf(parts, path) : undefined;
    const others = history?.committed === committed ? history.edits.filter(isOthers) : [];
    let version: Version | undefined = working;
    for (const { from, to = working } of others.toReversed()) {
      if (version !== undefined) version = await parts.git.trees.mergeFile(path, to, version, from);
    }
    if (version === undefined) tangles.push({ path, tasks: [...new Set(others.map(({ task }) => task))] });
    if (version !== committed) own.push({ ...change, working: version === undefined ? working : version });
  }
  return { own, tangles };
}

/** A write: the edits that a task's commit left out now build on that commit. */
export function rebaseManifests(parts: Parts, task: string, landed: readonly Difference[]): void {
  const { excused } = parts.cases.of(task);
  for (const { path, before, after } of landed.filter((file) => isManifest(file.path))) {
    const { committed, edits } = historyOf(parts, path);
    const left = committed === before && !excused?.includes(path) ? edits.filter((edit) => edit.task !== task) : [];
    parts.store.meta.set(keyOf(path), { committed: after, edits: left });
  }
}
