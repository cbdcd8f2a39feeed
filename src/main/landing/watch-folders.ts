import { existsSync, type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../core/core';

const CALM_MS = 200;
const MOST_FOLDERS = 256;

/** Tells which files changed directly inside some of the project's folders. Gives the function that sets those. */
export function watchFolders(
  { project, clock, life }: Core,
  changed: (paths: string[]) => void,
): (folders: string[]) => void {
  const watchers = new Map<string, FSWatcher>();
  const paths = new Set<string>();

  const flush = (): void => {
    changed([...paths]);
    paths.clear();
  };
  const open = (folder: string): void => {
    try {
      const watcher = watch(join(project.root, folder), { persistent: false }, (_event, name) => {
        if (!name) return;
        if (paths.size === 0) clock.after(CALM_MS, flush);
        paths.add(folder === '.' ? name : `${folder}/${name}`);
      });
      watchers.set(
        folder,
        watcher.on('error', () => watchers.delete(folder)),
      );
    } catch {
      // The system allows only so many watches. Whatever is missed here is found at the holder's next tool call.
    }
  };
  const set = (folders: string[]): void => {
    const wanted = new Set(life.stopping.aborted ? [] : [...new Set(folders)].slice(0, MOST_FOLDERS));
    for (const [folder, watcher] of watchers) {
      if (wanted.delete(folder)) continue;
      watcher.close();
      watchers.delete(folder);
    }
    for (const folder of wanted) if (existsSync(join(project.root, folder))) open(folder);
  };
  life.onStop(() => set([]));
  return set;
}
