import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../shared/api/runs';
import { isModelRun } from '../../shared/task';
import { writeWhole } from '../core/write-whole';
import { covers, isGlob } from '../locks/patterns';
import type { Parts } from './parts';

const recordOf = ({ ledger }: Parts, { id }: Run): string => join(ledger.dirOf(id), 'found.json');

/** Those of the patterns that match something in the run's folder, ignored files included. */
async function presentOf({ git }: Parts, { agent }: Run, patterns: readonly string[]): Promise<string[]> {
  const cwd = git.folderOf(agent);
  const present: string[] = [];
  for (const pattern of patterns) {
    const list = ['ls-files', '--cached', '--others', '--', `:(glob)${pattern.replace(/[[\\]/g, '\\$&')}`];
    if (isGlob(pattern) ? await git.run(list, { cwd }) : existsSync(join(cwd, pattern))) present.push(pattern);
  }
  return present;
}

/** Notes which of its task's files a run begins with, since those are not for it to produce. It does so once. */
export async function noteFound(parts: Parts, run: Run): Promise<void> {
  const { files } = parts.tasks.get(run.task);
  if (files.length === 0 || existsSync(recordOf(parts, run))) return;
  await parts.git.checkoutOf(run.agent);
  writeWhole(recordOf(parts, run), JSON.stringify(await presentOf(parts, run, files)));
}

/** A run can end without an error and without the work. Gives the reason not to take it for done. */
export async function shortfallOf(parts: Parts, id: string): Promise<string | undefined> {
  const { tasks, git, ledger } = parts;
  const run = ledger.get(id);
  const { files, kind, startedAt } = tasks.get(run.task);
  if (files.length === 0 || kind === 'step') return undefined;
  const record = recordOf(parts, run);
  const found: string[] = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : [];
  const sought = files.filter((pattern) => !found.includes(pattern));
  const present = await presentOf(parts, run, sought);
  const changed = await git.changedPaths(run.agent);
  const isChanged = (pattern: string): boolean => changed.some((path) => covers(pattern, path));
  // Git does not see what is written to a file that it ignores.
  const isWritten = (path: string): boolean => existsSync(path) && statSync(path).mtimeMs > (startedAt ?? 0);
  const worked =
    present.length > 0 || files.some((one) => isChanged(one) || isWritten(join(git.folderOf(run.agent), one)));
  // Work that began before this run may have deleted a file already.
  const carriesOn = run.bound || ledger.of(run.task, 2).length > 1;
  const missing = sought.filter(
    (pattern) => !present.includes(pattern) && !(isGlob(pattern) ? worked : carriesOn && isChanged(pattern)),
  );
  if (missing.length > 0) return `It did not produce ${missing.join(', ')}.`;
  // A model may stop at a question, where a command that finds nothing to change has done its job.
  if (worked || run.report !== null || run.bound || !isModelRun(run)) return undefined;
  return `It changed nothing in ${files.join(', ')}, and did not report done.`;
}
