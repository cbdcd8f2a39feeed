import { hash } from 'node:crypto';
import { join } from 'node:path';
import { execa, type Result } from 'execa';
import { Refusal } from '../../../shared/refusal';
import { shellQuote } from '../../core/environment';
import type { Job, Parts } from '../parts';

const TIMEOUT_MS = 20_000;

/** A server that this starts is the person's own, so it gets their environment and no token. */
function tmux({ environment }: Parts, ...commands: string[][]): Promise<Result<{ reject: false }>> {
  const args = commands.flatMap((command) => [';', ...command]).slice(1);
  const options = { cwd: '/', env: environment.person, extendEnv: false, timeout: TIMEOUT_MS };
  return execa('tmux', args, { ...options, stdin: 'ignore', reject: false });
}

/** Starts a program in a new session of the person's tmux. The file `drained` appears once all its output is logged. */
export async function openSession(
  parts: Parts,
  { run, dir, log }: Job,
  program: string[],
): Promise<{ pid: number; ref: string; attach: string }> {
  const ref = `bullpen-${run.task.replaceAll('.', '_')}-${hash('sha1', dir).slice(0, 6)}`;
  const target = ['-t', `=${ref}:`];
  // tmux expands both # and % in this command.
  const pipe = `cat >> ${shellQuote(log)}; : > ${shellQuote(join(dir, 'drained'))}`.replace(/[#%]/g, '$&$&');
  const { stdout, stderr, failed, code } = await tmux(
    parts,
    ['new-session', '-d', '-s', ref, '-x', '160', '-y', '48', '-P', '-F', '#{pane_pid}', ...program],
    ['set-option', ...target, 'destroy-unattached', 'off'],
    ['set-option', '-w', ...target, 'remain-on-exit', 'off'],
    ['pipe-pane', ...target, pipe],
  );
  if (code === 'ENOENT') throw new Refusal('not_found', 'tmux is not installed. Install it, or use --runtime process.');
  if (failed) throw new Refusal('failed', `tmux could not start the run: ${stderr}`);
  return { pid: Number.parseInt(stdout, 10), ref, attach: `tmux attach -t ${ref}` };
}

/** It fails where the session has gone by itself, which is the aim. */
export async function closeSession(parts: Parts, ref: string): Promise<void> {
  await tmux(parts, ['kill-session', '-t', `=${ref}`]);
}
