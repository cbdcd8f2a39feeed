import { z } from 'zod';
import { word } from '../config/fields';
import { BOUND_RUNTIMES, type Runtime } from '../task';
import { table } from '../text';
import { command, field, returns } from './define';
import { taskId } from './task-fields';

/** An `interrupted` run was cut short by a pause, Stop all or the hub's end, and a new one takes its place. */
export type RunState = 'waiting' | 'running' | 'succeeded' | 'failed' | 'cancelled' | 'interrupted';

/** One attempt at a task, bound to a real process or conversation. */
export interface Run {
  id: string;
  task: string;
  agent: string | null;
  runtime: Runtime;
  state: RunState;
  /** It was started elsewhere, so it ends only by `team finalize`. */
  bound: boolean;
  cwd: string;
  command: string | null;
  pid: number | null;
  /** What names it outside Bullpen: its conversation, its tmux session, or what `team bind` was given. */
  ref: string | null;
  /** The command that shows it in the person's own terminal. */
  attach: string | null;
  /** The file that holds its output. */
  log: string | null;
  /** What its agent said when it reported done. It counts only if the run then ends well. */
  report: string | null;
  exitCode: number | null;
  /** Its conclusion, or why it did not succeed. */
  result: string | null;
  startedAt: number | null;
  endedAt: number | null;
  durationMs: number | null;
}

export interface RunOutput {
  task: string;
  run: Run | null;
  text: string;
  /** Give this as `after` to get what follows. */
  cursor: number;
  /** Output before `text` was left out, for its size. */
  cut: boolean;
}

export const isOpen = ({ state }: Run): boolean => state === 'waiting' || state === 'running';

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

function printRuns(runs: Run[]): string {
  if (runs.length === 0) return 'No runs.';
  const rows = runs.map(({ id, task, runtime, state, exitCode, durationMs, ...run }) => [
    ...[id, task, runtime, state, exitCode],
    durationMs === null ? null : seconds(durationMs),
    (state === 'running' && run.attach) || run.command || run.ref,
  ]);
  return table([['RUN', 'TASK', 'RUNTIME', 'STATE', 'EXIT', 'TOOK', 'COMMAND'], ...rows]);
}

export const runsCommands = {
  'runs.list': command({
    help: "List a task's runs, or all that have not ended",
    kind: 'read',
    callers: 'anyone',
    input: { task: taskId.optional() },
    output: returns<Run[]>(),
    cli: { name: 'runs', args: ['task'], print: printRuns },
    refreshOn: ['run.'],
  }),
  'runs.logs': command({
    help: "Print the output of a task's latest run",
    kind: 'read',
    callers: 'anyone',
    input: {
      task: taskId,
      run: field.name.optional().describe('an earlier run, such as R1'),
      follow: z.boolean().optional().describe('keep printing until the run ends'),
      after: z.number().int().min(0).optional().describe("an earlier answer's cursor: waits for what follows it"),
    },
    output: returns<RunOutput>(),
    cli: {
      name: 'logs',
      args: ['task'],
      print: ({ text, cut, run }) => (cut ? `[Earlier output is in ${run?.log}]\n${text}` : text),
      join: (pieces, last) => ({
        ...last,
        text: [...pieces, last].map(({ text }) => text).join(''),
        cut: (pieces[0] ?? last).cut,
      }),
    },
  }),
  'runs.bind': command({
    help: 'Bind a run that was started elsewhere to a task, and move the task to Doing',
    kind: 'write',
    callers: 'anyone',
    input: {
      task: taskId,
      ref: field.title.describe('what names the run: a pid, a tmux session, the address of a CI job'),
      runtime: word(BOUND_RUNTIMES).default('process').describe('process, tmux, headless or acp'),
      command: field.text.optional().describe('what it runs, for the record'),
      log: z.string().min(1).max(4096).optional().describe('the file that it writes its output to (the person only)'),
    },
    output: returns<Run>(),
    cli: { name: 'bind', args: ['task'], print: (run) => printRuns([run]) },
  }),
  'runs.finalize': command({
    help: "End a task's bound run by hand",
    kind: 'write',
    callers: 'anyone',
    input: {
      task: taskId,
      exitCode: z.number().int().min(0).max(255).describe('0 reports the task done, and any other fails it'),
      text: field.text.optional().describe('its conclusion, or why it failed'),
    },
    output: returns<Run>(),
    cli: { name: 'finalize', args: ['task'], print: (run) => printRuns([run]) },
  }),
};

interface About {
  run: string;
  task: string;
  agent: string | null;
  runtime: Runtime;
}

export interface RunsEvents {
  'run.opened': About;
  'run.started': About & { pid: number | null };
  'run.named': About & { ref: string };
  'run.ended': About & { state: RunState; exitCode: number | null; durationMs: number | null };
}
