import { spawnSync } from 'node:child_process';
import type { Repo } from '../../test/repo';

/** The Node on the user's PATH, which runs `team` even where the hub needs a newer one. */
const NODE = process.env.npm_node_execpath ?? process.execPath;
const TIMED = 'TIMEFORMAT=%3R; input=$1; shift; time "$@" < "$input"';

/** Runs Node with no environment but the one given. A shell keeps the time, since a fork of this large process is slow. */
export function timeNode({ root }: Repo, args: string[], env: Record<string, string> = {}, input = '/dev/null') {
  const words = ['--norc', '-c', TIMED, 'bash', input, NODE, ...args];
  const { status, stdout, stderr } = spawnSync('/bin/bash', words, {
    cwd: root,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0 || !Number(stderr)) throw new Error(`${args.join(' ')} exited ${status}: ${stderr}`);
  return { ms: Number(stderr) * 1000, stdout };
}
