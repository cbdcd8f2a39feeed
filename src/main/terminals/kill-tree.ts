import { setTimeout as sleep } from 'node:timers/promises';
import { killWindowsTree, listProcesses, type ProcessEntry, startedWith } from './process-table.ts';

/** Set this variable to a random value for a program, and its descendants can be found after they have left it. */
export const TREE_MARK = 'BULLPEN_TREE';

const GRACE_MS = 2000;
const LOOK_AGAIN_MS = 25;
/** A process may start another while it is being ended. */
const MAX_ROUNDS = 5;

export interface TreeOptions {
  /** The value of `TREE_MARK` that the program was given, or its beginning. */
  mark?: string;
  /** From `startOf`. A process that has the pid now but started at another time is left alone. */
  started?: number;
  /** The pid comes from an earlier hub, so it counts only while the very same process has it. */
  stale?: boolean;
  /** How long the processes get to end by themselves. */
  graceMs?: number;
}

export async function startOf(pid: number): Promise<number | undefined> {
  return (await listProcesses([pid]))[0]?.started;
}

/** Whether a process was there to signal. Signal 0 only asks. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

async function membersOf(pid: number, { mark, started, stale }: TreeOptions): Promise<ProcessEntry[]> {
  const all = (await listProcesses()).filter((entry) => entry.pid !== process.pid);
  const holder = all.find((entry) => entry.pid === pid);
  const pidIsOurs = holder && started !== undefined ? holder.started === started : !stale;
  const younger = all.filter((entry) => entry.started >= (started ?? 0));
  const candidates = younger.map((entry) => entry.pid);
  const marked = new Set(mark ? await startedWith(candidates, `${TREE_MARK}=${mark}`) : []);
  const members = new Set(
    younger.filter((entry) => marked.has(entry.pid) || (pidIsOurs && (entry.pid === pid || entry.leader === pid))),
  );
  for (const member of members) {
    for (const entry of younger) if (entry.parent === member.pid) members.add(entry);
  }
  return [...members];
}

async function outlasting(members: ProcessEntry[], waitMs: number): Promise<ProcessEntry[]> {
  const deadline = Date.now() + waitMs;
  let left = members;
  while (left.length > 0 && Date.now() < deadline) {
    await sleep(LOOK_AGAIN_MS);
    const now = await listProcesses(left.map(({ pid }) => pid));
    left = left.filter((was) => now.some(({ pid, started }) => pid === was.pid && started === was.started));
  }
  return left;
}

/** Ends a process with its descendants, its session and all that carry its mark: politely first, then by force. */
export async function killTree(pid: number, options: TreeOptions = {}): Promise<void> {
  if (process.platform === 'win32') return options.stale ? undefined : killWindowsTree(pid);
  const members = await membersOf(pid, options);
  if (members.length === 0) return;
  for (const member of members) {
    // An interactive shell ignores SIGTERM, and a stopped process hears nothing until it goes on.
    for (const name of ['SIGTERM', 'SIGHUP', 'SIGCONT'] as const) signal(member.pid, name);
  }
  let left = await outlasting(members, options.graceMs ?? GRACE_MS);
  const known = { ...options, started: options.started ?? members.find((member) => member.pid === pid)?.started };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    left = [...left, ...(await membersOf(pid, known))];
    if (left.length === 0) return;
    for (const member of left) signal(member.pid, 'SIGKILL');
    left = await outlasting(left, GRACE_MS);
  }
}
