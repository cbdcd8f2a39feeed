import { z } from 'zod';
import { table } from '../text';
import { command, field, list, returns } from './define';

/** Uncommitted files as they stood at one moment. */
export interface Snapshot {
  id: number;
  at: number;
  /** The agent whose worktree it is of, or null for the project's own folder. */
  worktree: string | null;
  task: string | null;
  reason: SnapshotReason;
  paths: string[];
}

export type SnapshotReason =
  /** The person's work, before a task began or took more files. */
  | 'dispatch'
  /** What a restore was about to replace. */
  | 'restore'
  /** An agent's work in its worktree. */
  | 'worktree'
  /** A locked file as its holder left it, and as someone else then changed it. */
  | 'holder'
  | 'outsider';

export const gitCommands = {
  'snapshot.list': command({
    help: 'List snapshots of uncommitted work, newest first',
    kind: 'read',
    callers: 'person',
    input: {
      task: field.task.optional().describe('only those taken for this task'),
      limit: z.number().int().min(1).max(200).default(20).describe('how many'),
    },
    output: returns<Snapshot[]>(),
    cli: {
      name: 'snapshot list',
      print: (snapshots) =>
        snapshots.length === 0
          ? 'No snapshots. One is taken before each dispatch, if there is uncommitted work.'
          : table([
              ['ID', 'WHEN', 'WHY', 'TASK', 'WORKTREE', 'FILES'],
              ...snapshots.map((s) => [
                s.id,
                new Date(s.at).toLocaleString('sv'),
                s.reason,
                s.task,
                s.worktree,
                s.paths.slice(0, 20).join(', '),
              ]),
            ]),
    },
    refreshOn: ['snapshot.'],
  }),
  'snapshot.restore': command({
    help: "Put a snapshot's files back; what they replace is snapshotted first",
    kind: 'write',
    callers: 'person',
    input: {
      snapshot: z.coerce.number().int().positive(),
      files: list(z.string()).optional().describe('only these paths of it'),
    },
    output: returns<{ restored: string[]; undo: number | null }>(),
    cli: {
      name: 'snapshot restore',
      args: ['snapshot'],
      print: ({ restored, undo }) =>
        undo === null
          ? 'The files are already as in that snapshot.'
          : `Restored:\n${restored.map((path) => `  ${path}`).join('\n')}\nTo undo: team snapshot restore ${undo}`,
    },
  }),
  'checkout.get': command({
    help: 'Print the folder that an agent works in, setting it up if need be',
    kind: 'read',
    callers: 'anyone',
    input: { agent: field.name.optional() },
    output: returns<{ dir: string; env: Record<string, string> }>(),
    cli: { name: 'worktree path', args: ['agent'], print: ({ dir }) => dir },
  }),
  'checkout.branch': command({
    help: 'Give the branch that tasks are committed to',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<string>(),
    refreshOn: ['config.', 'landing.committed', 'attention.cleared'],
  }),
  'checkout.clean': command({
    help: 'Remove the worktrees that no agent uses, keeping their unmerged work',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ removed: string[]; kept: string[] }>(),
    cli: {
      name: 'worktree clean',
      print: ({ removed, kept }) =>
        [...removed.map((dir) => `Removed ${dir}`), ...kept.map((dir) => `Kept ${dir}: it holds unmerged work.`)].join(
          '\n',
        ) || 'Nothing to remove.',
    },
  }),
};

export interface GitEvents {
  'snapshot.taken': { snapshot: number; task: string | null; agent: string | null; reason: SnapshotReason };
  'snapshot.restored': { snapshot: number; task: string | null; paths: string[] };
}
