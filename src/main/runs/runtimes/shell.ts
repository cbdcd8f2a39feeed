import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../../shared/api/runs';
import { watchFile } from '../../agents/engines/follow-lines';
import { type Env, shellQuote } from '../../core/environment';
import { killTree, signal, TREE_MARK } from '../../terminals/kill-tree';
import { startedWith } from '../../terminals/process-table';
import { tailOf } from '../output';
import type { Ending, Job, Parts } from '../parts';
import { closeSession, openSession } from './tmux';

/** Nothing tells of the end of a process that is not the hub's child, if it is killed before it writes its status. */
const POLL_MS = 1000;

/** The run's folder names it on the whole machine: not by its path, so a moved project finds it and a copy does not. */
function markOf({ store }: Parts, dir: string): string {
  return hash('sha1', `${store.meta.get('secret')} ${statSync(dir, { throwIfNoEntry: false })?.ino}`);
}

function numberIn(path: string): number | undefined {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return text.endsWith('\n') ? Number(text) : undefined;
}

async function isAlive(parts: Parts, dir: string, pid: number): Promise<boolean> {
  return signal(pid, 0) && (await startedWith([pid], `${TREE_MARK}=${markOf(parts, dir)}`)).length > 0;
}

/**
 * The script leaves all that the hub needs in files, so the hub may be away when it ends. Creating the pid file is
 * its claim: if a crash makes the hub start it twice, the second stops there. The trap lets it outlast a Ctrl+C.
 * It stays in the run's folder, which may be moved meanwhile, and holds the status until a full disk takes it.
 */
function writeScript(dir: string, cwd: string, command: string, prelude = ''): string {
  const script = `cd ${shellQuote(dir)} && (set -C; echo $$ > pid) 2> /dev/null || exit
trap : INT
${prelude}
(cd ${shellQuote(cwd)} && exec sh -c ${shellQuote(command)})
status=$?
until echo $status 2> /dev/null > status; do [ -e pid ] || exit; sleep 1; done
mv status exit
`;
  writeFileSync(join(dir, 'run.sh'), script);
  return join(dir, 'run.sh');
}

/** A tmux session takes its environment from the server, and the token may not stand on a command line. */
function handOver(dir: string, env: Env): string {
  const path = join(dir, 'env');
  const names = Object.keys(env).filter((name) =>
    /^(?!(TERM|TMUX|TMUX_PANE|UID|EUID|PPID|SHELLOPTS)$)[a-z_]\w*$/i.test(name),
  );
  writeFileSync(path, names.map((name) => `export ${name}=${shellQuote(env[name] ?? '')}\n`).join(''), { mode: 0o600 });
  return `. ${shellQuote(path)}; rm ${shellQuote(path)}`;
}

/** Resolves once a file is there, or the time is up. It throws when the signal aborts. */
async function appears({ clock }: Parts, path: string, signal: AbortSignal, withinMs?: number): Promise<void> {
  const over = new AbortController();
  const watching = AbortSignal.any([signal, over.signal]);
  const cancel = withinMs && clock.after(withinMs, () => over.abort());
  watchFile(path, () => existsSync(path) && over.abort(), watching);
  if (!watching.aborted) await once(watching, 'abort');
  if (cancel) cancel();
  signal.throwIfAborted();
}

/** Resolves when what it started is over, and all its output logged. */
async function start(parts: Parts, job: Job): Promise<unknown> {
  const { git, environment, identity, config } = parts;
  const { run, dir, log } = job;
  const { dir: cwd, env: own } = await git.checkoutOf(run.agent);
  job.signal.throwIfAborted();
  const { name, role } = config.agent(run.agent ?? '');
  const env = {
    ...environment.withToken(identity.runToken(run.id, name)),
    ...own,
    ...{ TEAM_AGENT_ID: name, TEAM_ROLE: role, TEAM_TASK: run.task, [TREE_MARK]: markOf(parts, dir) },
  };
  if (run.runtime === 'tmux') {
    const script = writeScript(dir, cwd, run.command ?? '', handOver(dir, env));
    const session = await openSession(parts, job, ['env', `${TREE_MARK}=${markOf(parts, dir)}`, 'sh', script]);
    await job.began({ cwd, ...session });
    return appears(parts, join(dir, 'drained'), job.signal);
  }
  const output = openSync(log, 'a');
  const script = writeScript(dir, cwd, run.command ?? '');
  const child = spawn('sh', [script], { cwd, env, detached: true, stdio: ['ignore', output, output] });
  closeSync(output);
  child.unref();
  await once(child, 'spawn');
  return Promise.all([job.began({ cwd, pid: child.pid }), once(child, 'exit', { signal: job.signal })]);
}

/** Runs a shell line in the background or in tmux, or adopts the one that an earlier hub started. */
export async function runShell(parts: Parts, job: Job): Promise<Ending> {
  const { run, dir } = job;
  const exitFile = join(dir, 'exit');
  const earlier = numberIn(join(dir, 'pid')) ?? run.pid;
  if (earlier) await job.began({ cwd: run.cwd, pid: earlier });
  else await start(parts, job);
  const pid = numberIn(join(dir, 'pid'));
  while (pid && !existsSync(exitFile) && (await isAlive(parts, dir, pid)))
    await appears(parts, exitFile, job.signal, POLL_MS);
  const exitCode = numberIn(exitFile) ?? null;
  const text = await tailOf(job.log);
  if (exitCode === null) return { exitCode, text, error: 'Its process was killed, and left no exit status.' };
  return { exitCode, text, at: Math.round(statSync(exitFile).mtimeMs) };
}

/** Ends whatever is left of a run, also what has detached itself. */
export async function endShell(parts: Parts, run: Run): Promise<void> {
  const dir = parts.ledger.dirOf(run.id);
  const pid = numberIn(join(dir, 'pid')) ?? run.pid;
  if (pid) await killTree(pid, { mark: markOf(parts, dir), stale: !(await isAlive(parts, dir, pid)) });
  if (run.runtime === 'tmux' && run.ref) await closeSession(parts, run.ref);
  rmSync(join(dir, 'env'), { force: true });
}
