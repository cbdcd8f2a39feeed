import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

export interface ProcessEntry {
  pid: number;
  parent: number;
  /** The leader of its session (Linux) or its process group (macOS). */
  leader: number;
  /** When it started, in the system's own unit. With the pid it names one process, even after the pid is reused. */
  started: number;
}

const run = promisify(execFile);
const MAX_LISTING_BYTES = 64 * 1024 * 1024;

/** Gives nothing for a process that has gone or is not ours to look at. */
function readProc(pid: number, file: string): Promise<string> {
  return readFile(`/proc/${pid}/${file}`, 'latin1').catch(() => '');
}

async function linuxEntry(pid: number): Promise<ProcessEntry[]> {
  const stat = await readProc(pid, 'stat');
  // The program's name comes first, in brackets, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || fields[0] === 'Z') return [];
  return [{ pid, parent: Number(fields[1]), leader: Number(fields[3]), started: Number(fields[19]) }];
}

async function ps(...args: string[]): Promise<string[]> {
  const options = { env: { LC_ALL: 'C' }, maxBuffer: MAX_LISTING_BYTES };
  // It exits 1 when no process matches.
  const { stdout } = await run('/bin/ps', args, options).catch(() => ({ stdout: '' }));
  return stdout.split('\n').filter(Boolean);
}

/** The living processes, or only those asked for. */
export async function listProcesses(pids?: readonly number[]): Promise<ProcessEntry[]> {
  if (process.platform === 'win32') return [];
  if (process.platform === 'linux') {
    const all = pids ?? (await readdir('/proc')).map(Number).filter(Boolean);
    return (await Promise.all(all.map(linuxEntry))).flat();
  }
  const lines = await ps(...(pids ? ['-p', pids.join()] : ['-A']), '-o', 'pid=,ppid=,pgid=,state=,lstart=');
  return lines.flatMap((line) => {
    const [pid, parent, leader, state, ...date] = line.trim().split(/\s+/);
    if (state?.startsWith('Z')) return [];
    return { pid: Number(pid), parent: Number(parent), leader: Number(leader), started: Date.parse(date.join(' ')) };
  });
}

/** Those of the processes that were started with this `NAME=value` in their environment. */
export async function startedWith(pids: readonly number[], variable: string): Promise<number[]> {
  if (pids.length === 0) return [];
  if (process.platform === 'linux') {
    const has = await Promise.all(pids.map(async (pid) => (await readProc(pid, 'environ')).includes(variable)));
    return pids.filter((_, index) => has[index]);
  }
  const lines = await ps('-wwE', '-p', pids.join(), '-o', 'pid=,command=');
  return lines.filter((line) => line.includes(variable)).map((line) => Number.parseInt(line, 10));
}

/** Windows walks the tree itself. It fails when the process has already gone, which is the aim. */
export async function killWindowsTree(pid: number): Promise<void> {
  await run('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true }).catch(() => undefined);
}
