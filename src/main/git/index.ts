import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../core/core';
import type { Env } from '../core/environment';
import type { Terminals } from '../terminals';
import { AgentWorktrees } from './agent-worktrees';
import { Branch } from './branch';
import { keepHouse } from './housekeeping';
import { createRunGit, type RunGit } from './run-git';
import { createRunProgram, type RunProgram } from './run-program';
import { type Scan, Scanner, workingVersions } from './scanner';
import { Snapshots } from './snapshots';
import { Trees } from './trees';
import { Worktrees } from './worktrees';

/** Where `agent` is null, or the checkout is shared, the project's own folder is meant. */
export interface Git {
  run: RunGit;
  runProgram: RunProgram;
  /** The folder that an agent works in, set up and safe to edit, and what to add to its environment. */
  checkoutOf(agent: string | null): Promise<{ dir: string; env: Env }>;
  /** That folder's path, whether or not it exists yet. */
  folderOf(agent: string | null): string;
  /** The agent's name if it has a worktree of its own, or else null. */
  worktreeOf(agent: string | null): string | null;
  /** What is not committed to the branch in that folder. */
  scan(agent: string | null): Promise<Scan>;
  /** At least the changes to these files and folders of the project's own folder, which is quicker to find out. */
  scanUnder(paths: readonly string[]): Promise<Scan>;
  changedPaths(agent: string | null): Promise<string[]>;
  /** Those changes as a patch, new files included. */
  diff(agent: string | null, only?: (path: string) => boolean): Promise<string>;
  /** Lets a higher feature finish something, such as a snapshot, before `checkoutOf` answers. */
  beforeWork(wait: () => Promise<unknown> | undefined): void;
  trees: Trees;
  branch: Branch;
  snapshots: Snapshots;
  worktrees: Worktrees;
  agentWorktrees: AgentWorktrees;
}

export function createGit(core: Core, { terminals }: { terminals: Terminals }): Git {
  const { project, config, commands } = core;
  const scratchDir = join(project.dataDir, 'indexes');
  rmSync(scratchDir, { recursive: true, force: true });
  mkdirSync(scratchDir);
  const run = createRunGit(core);
  const runProgram = createRunProgram(core, terminals);
  const trees = new Trees(run, scratchDir);
  const scanner = new Scanner(run, trees);
  const branch = new Branch(core, { run, trees, scanner });
  const worktrees = new Worktrees(core, { run, trees, branch });
  const snapshots = new Snapshots(core, { run, trees, scanner, worktrees });
  const agentWorktrees = new AgentWorktrees(core, { run, runProgram, trees, scanner, branch, worktrees, snapshots });
  keepHouse(core, run);
  const waits: (() => Promise<unknown> | undefined)[] = [];

  const git: Git = {
    run,
    runProgram,
    worktreeOf: (agent) => (agent && config.current.isolation === 'worktree' && config.findAgent(agent)?.name) || null,
    folderOf(agent) {
      const own = git.worktreeOf(agent);
      return own ? worktrees.folderOf(own) : project.root;
    },
    async checkoutOf(agent) {
      for (const wait of waits) await wait();
      const own = git.worktreeOf(agent);
      if (own) await agentWorktrees.prepare(own);
      return { dir: git.folderOf(own), env: own ? agentWorktrees.portsOf(own) : {} };
    },
    scan(agent) {
      const own = git.worktreeOf(agent);
      return own ? agentWorktrees.scan(own) : scanner.scan(project.root);
    },
    scanUnder: (paths) => scanner.scan(project.root, paths),
    async changedPaths(agent) {
      const { changes, tooLarge } = await git.scan(agent);
      return [...changes.filter((change) => change.working !== change.committed).map(({ path }) => path), ...tooLarge];
    },
    async diff(agent, only = () => true) {
      const { base, changes } = await git.scan(agent);
      return trees.patch(base, await trees.overlay(base, workingVersions(changes.filter(({ path }) => only(path)))));
    },
    beforeWork: (wait) => void waits.push(wait),
    trees,
    branch,
    snapshots,
    worktrees,
    agentWorktrees,
  };

  commands.read('snapshot.list', ({ task, limit }) => snapshots.list(task, limit));
  commands.write('snapshot.restore', {
    before: ({ snapshot, files }) => snapshots.restore(snapshot, files),
    run: (_input, _call, outcome) => outcome,
  });
  commands.read('checkout.get', ({ agent }, { caller }) =>
    git.checkoutOf(agent ? config.agent(agent).name : caller.name),
  );
  commands.read('checkout.branch', () => git.branch.name());
  commands.write('checkout.clean', { before: () => agentWorktrees.clean(), run: (_input, _call, outcome) => outcome });
  return git;
}
