import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckRun } from '../../shared/api/landing';
import type { CheckConfig } from '../../shared/config/landing';
import { messageOf } from '../../shared/refusal';
import { lastLines } from '../git/run-program';
import { workingVersions } from '../git/scanner';
import type { Case } from './cases';
import { measureCoverage } from './coverage';
import type { Parts } from './parts';
import { layOut } from './proving-ground';

interface Subject {
  base: string | null;
  tree: string;
}

type Place = Awaited<ReturnType<typeof layOut>>;

async function runCheck(
  { git }: Parts,
  place: Place,
  name: string,
  check: CheckConfig,
  signal?: AbortSignal,
): Promise<CheckRun> {
  // With the earlier report gone, one that is there afterwards is this run's.
  if (check.coverage) await rm(join(place.cwd, check.coverage), { force: true, recursive: true });
  const began = performance.now();
  const env = { ...place.env, CI: 'true' };
  const { passed, output } = await git.runProgram({
    ...place,
    env,
    name,
    run: check.run,
    timeoutSeconds: check.timeout,
    signal,
  });
  const durationMs = Math.round(performance.now() - began);
  const measured = check.coverage
    ? await measureCoverage(place.cwd, check.coverage)
    : { coverage: null, coverageProblem: null };
  return { name, command: check.run, passed, failsOnHead: false, ...measured, output, durationMs };
}

function announce(
  { store }: Parts,
  task: string | null,
  { name, passed, coverage, output }: Pick<CheckRun, 'name' | 'passed' | 'coverage' | 'output'>,
): void {
  store.emit('check.finished', { task, name, passed, coverage, output: lastLines(output) });
}

export function checksOf({ store }: Parts, task: string): CheckRun[] {
  const runs = store.sql<string>('SELECT run FROM check_runs WHERE task = ? ORDER BY rowid').pluck().all(task);
  return runs.map((run) => JSON.parse(run));
}

/** A write. */
export function forgetChecks({ store }: Parts, task: string): void {
  store.sql('DELETE FROM check_runs WHERE task = ?').run(task);
}

/** Runs each check that this attempt has not run on this very tree, and tries those that fail on the base alone. */
export async function checkTask(
  parts: Parts,
  { task, attempt }: Case,
  { base, tree }: Subject,
  signal: AbortSignal,
  starting: () => Promise<void>,
): Promise<CheckRun[]> {
  const { store, config, git } = parts;
  const runs: CheckRun[] = [];
  let place: Place | undefined;
  for (const [name, check] of Object.entries(config.current.checks)) {
    const stored = store
      .sql<string>('SELECT run FROM check_runs WHERE task = ? AND name = ? AND attempt = ? AND tree = ?')
      .pluck()
      .get(task, name, attempt, tree);
    const earlier: CheckRun | undefined = stored ? JSON.parse(stored) : undefined;
    if (earlier?.command === check.run) {
      runs.push(earlier);
      continue;
    }
    await starting();
    place ??= await layOut(parts, base, tree);
    const run = await runCheck(parts, place, name, check, signal);
    if (!run.passed) {
      const head = await git.trees.overlay(base, new Map());
      if (head === tree) run.failsOnHead = true;
      else if (base) {
        place = undefined;
        run.failsOnHead = !(await runCheck(parts, await layOut(parts, base, head), name, check, signal)).passed;
      }
    }
    await store.write(() => {
      store
        .sql('INSERT OR REPLACE INTO check_runs VALUES (?, ?, ?, ?, ?)')
        .run(task, name, attempt, tree, JSON.stringify(run));
      announce(parts, task, run);
    });
    runs.push(run);
  }
  return runs;
}

/** Runs the checks for no task, on a copy of the project's folder as it stands, uncommitted files included. */
export async function checkProject(parts: Parts): Promise<void> {
  const { store, config, git, life } = parts;
  const checks = Object.entries(config.current.checks);
  if (checks.length === 0) return;
  const place = git
    .scan(null)
    .then(async ({ base, changes }) => layOut(parts, base, await git.trees.overlay(base, workingVersions(changes))));
  for (const [name, check] of checks) {
    // Agents wait for the result, so a check that cannot start has failed.
    const run = await place
      .then((ready) => runCheck(parts, ready, name, check))
      .catch((error: unknown) => {
        life.stopping.throwIfAborted();
        return { name, passed: false, coverage: null, output: messageOf(error) };
      });
    await store.write(() => announce(parts, null, run));
  }
}
