import { randomUUID } from 'node:crypto';
import { uptime } from 'node:os';
import type { Core } from '../core/core';
import type { Env } from '../core/environment';
import { killTree, startOf, TREE_MARK } from './kill-tree';

/** One program and all that it starts. It ends with the hub, or at the next start if the hub is killed. */
export interface ProcessTree {
  /** Add this to the program's environment. */
  readonly env: Env;
  /** Call this as soon as the program is spawned. */
  track(pid: number): void;
  /** Ends whatever is left of the tree. Call it also when the program has exited by itself. */
  end(): Promise<void>;
}

interface Row {
  mark: string;
  pid: number;
  started: number | null;
  at: number;
}

/** No process has it, so a row with this pid finds processes by their mark alone. */
const NO_PID = 0;

/** Gives the function that makes a tree. */
export function keepProcessTrees({ store, life }: Core): () => ProcessTree {
  const open = new Set<ProcessTree>();
  const remember = (mark: string, pid: number, started?: number): unknown =>
    store.sql('INSERT INTO process_trees VALUES (?, ?, ?, ?)').run(mark, pid, started, Date.now());
  const forget = async (mark: string): Promise<void> => {
    await store.write(() => store.sql('DELETE FROM process_trees WHERE mark = ?').run(mark));
  };

  const endStray = async ({ mark, pid, started, at }: Row): Promise<void> => {
    const sinceBoot = at > Date.now() - uptime() * 1000;
    if (sinceBoot) await killTree(pid, { mark, started: started ?? undefined, stale: true });
    await forget(mark);
  };
  const strays = store.sql<Row>('SELECT * FROM process_trees').all();
  // Awaited, so that an agent is never started beside its own earlier self.
  life.onStart(() => Promise.all(strays.map(endStray)));
  // A program runs before its row is on disk. Its mark begins with the hub's, whose row is there from the start.
  const hubMark = randomUUID();
  store.atOpening(() => remember(hubMark, NO_PID));
  life.onStop(async () => {
    await Promise.all([...open].map((tree) => tree.end()));
    if (life.url) await forget(hubMark);
  });

  return () => {
    const mark = `${hubMark}.${randomUUID()}`;
    let root: Promise<{ pid: number; started?: number }> | undefined;
    let ending: Promise<void> | undefined;
    const end = async (): Promise<void> => {
      if (!root) return;
      const { pid, started } = await root;
      await killTree(pid, { mark, started });
      await forget(mark);
      open.delete(tree);
    };
    const tree: ProcessTree = {
      env: { [TREE_MARK]: mark },
      track(pid) {
        open.add(tree);
        root = startOf(pid).then((started) => {
          store.record('recording a process', () => remember(mark, pid, started));
          return { pid, started };
        });
      },
      end: () => {
        ending ??= end();
        return ending;
      },
    };
    return tree;
  };
}
