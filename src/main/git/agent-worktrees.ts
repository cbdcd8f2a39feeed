import type { Core } from '../core/core';
import type { Env } from '../core/environment';
import { Serial } from '../core/serial';
import type { Branch } from './branch';
import { providedIn, provision } from './provision';
import type { RunGit } from './run-git';
import type { RunProgram } from './run-program';
import { type Change, type Scan, type Scanner, workingVersions } from './scanner';
import type { Snapshots } from './snapshots';
import type { Trees, Versions } from './trees';
import { branchOf, PROVING, type Worktrees } from './worktrees';

const FIRST_PORT = 20_000;
const PORTS_EACH = 100;

interface Parts {
  run: RunGit;
  runProgram: RunProgram;
  trees: Trees;
  scanner: Scanner;
  branch: Branch;
  worktrees: Worktrees;
  snapshots: Snapshots;
}

/** The worktrees that agents work in under `isolation: worktree`. */
export class AgentWorktrees {
  private readonly slots: string[];
  private readonly turns = new Map<string, Serial>();

  constructor(
    private readonly core: Core,
    private readonly git: Parts,
  ) {
    this.slots = [PROVING, ...core.config.agents.map(({ name }) => name)];
  }

  portsOf(name: string): Env {
    if (!this.slots.includes(name)) this.slots.push(name);
    const first = FIRST_PORT + this.slots.indexOf(name) * PORTS_EACH;
    return { PORT: String(first), TEAM_PORTS: `${first}-${first + PORTS_EACH - 1}` };
  }

  /** Makes the worktree and finishes its set-up. */
  prepare(agent: string): Promise<void> {
    return this.inTurn(agent, async () =>
      provision(this.core, this.git, await this.git.worktrees.open(agent), this.portsOf(agent)),
    );
  }

  /** All that the agent has changed since it left the branch, committed by itself or not. */
  scan(agent: string): Promise<Scan> {
    return this.inTurn(agent, () => this.unmerged(agent));
  }

  async save(agent: string, task: string | null): Promise<void> {
    await this.git.snapshots.save({ worktree: agent, task, reason: 'worktree' }, (await this.scan(agent)).changes);
  }

  /**
   * Moves the worktree to the branch's tip, keeping its unmerged work as uncommitted changes. `landed` are versions
   * that the tip has taken in. Gives the files that conflict; only with `markers` does it then go ahead.
   */
  catchUp(agent: string, options: { landed?: Versions; markers?: boolean } = {}): Promise<string[]> {
    const { run, trees, branch, worktrees, snapshots } = this.git;
    return this.inTurn(agent, async () => {
      const { base, changes } = await this.unmerged(agent);
      const tip = await branch.start(await branch.name());
      if (!tip || tip === base) return [];
      const current = await trees.overlay(base, workingVersions(changes));
      const merged = await trees.merge(options.landed ? await trees.overlay(base, options.landed) : base, tip, current);
      if (merged.conflicts.length > 0 && !options.markers) return merged.conflicts;
      const unlanded = changes.filter(({ path, working }) => options.landed?.get(path) !== working);
      await snapshots.save({ worktree: agent, task: null, reason: 'worktree' }, unlanded);
      const cwd = worktrees.folderOf(agent);
      // A two-tree read refuses to overwrite a file that the agent has edited since the scan.
      await trees.withIndex(async (env) => {
        await run(['read-tree', current], { cwd, env });
        await run(['update-index', '-q', '--refresh'], { cwd, env, expect: [1] });
        await run(['read-tree', '-m', '-u', current, merged.tree], { cwd, env });
      });
      await run(['reset', '--quiet', '--mixed', tip], { cwd });
      return merged.conflicts;
    });
  }

  /** Removes the worktrees that no agent uses, unless they hold unmerged work. */
  async clean(): Promise<{ removed: string[]; kept: string[] }> {
    const { run, worktrees } = this.git;
    const { config } = this.core;
    const inUse = (name: string): boolean =>
      name === PROVING || (config.current.isolation === 'worktree' && config.findAgent(name)?.name === name);
    const outcome = { removed: [] as string[], kept: [] as string[] };
    for (const name of (await worktrees.names()).filter((other) => !inUse(other))) {
      const dir = worktrees.folderOf(name);
      const { changes, tooLarge } = await this.scan(name);
      if (changes.length + tooLarge.length > 0) {
        outcome.kept.push(dir);
        continue;
      }
      await run(['worktree', 'remove', '--force', dir]);
      await run(['update-ref', '-d', `refs/heads/${branchOf(name)}`]);
      outcome.removed.push(dir);
    }
    return outcome;
  }

  private async unmerged(agent: string): Promise<Scan> {
    const { trees, scanner, branch, worktrees } = this.git;
    const worktree = await worktrees.open(agent);
    const scan = await scanner.scan(worktree.dir);
    const base = await trees.forkOf(await branch.start(await branch.name()), scan.base);
    const byPath = new Map<string, Change>(scan.changes.map((change) => [change.path, change]));
    for (const { path, before, after } of scan.base && base !== scan.base ? await trees.compare(base, scan.base) : []) {
      byPath.set(path, { path, staged: after, working: after, ...byPath.get(path), committed: before });
    }
    const { paths } = await providedIn(worktree);
    const provided = (path: string): boolean =>
      paths.some((given) => (given.endsWith('/') ? path.startsWith(given) : path === given));
    return { ...scan, base, changes: [...byPath.values()].filter(({ path }) => !provided(path)) };
  }

  /** One thing at a time in each worktree. */
  private inTurn<Result>(agent: string, work: () => Promise<Result>): Promise<Result> {
    const turns = this.turns.get(agent) ?? new Serial();
    this.turns.set(agent, turns);
    return turns.run(work);
  }
}
