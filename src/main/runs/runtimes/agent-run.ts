import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { basename } from 'node:path';
import { finished } from 'node:stream/promises';
import { oneLine, paragraphs } from '../../../shared/text';
import type { HeadlessUpdate, Invocation, Launch, ToolGate } from '../../agents/engines/engine';
import { launchable } from '../../core/launchable';
import { hideTokens } from '../../core/log';
import { tailOf } from '../output';
import type { Ending, Job, Parts } from '../parts';

const ONE_SHOT =
  'This is a single run, and nobody will answer a question. Finish the task before you end your turn; your last message is its conclusion.';
const NOBODY_TO_ASK = 'a headless run cannot ask you; set a permission_mode that covers it, or use the acp runtime';

/** The say on a run's tool calls. It notes each denial, since a run that was denied a tool is not done. */
export function gateFor({ agents }: Parts, { run, denied, signal }: Job): ToolGate {
  const gate = agents.gateOf(run.agent ?? '', { task: run.task, signal });
  return {
    ...gate,
    async starting(call) {
      // Codex hands a slow call back to its model, which may end its turn without it.
      const undecided = `${call.tool} (the run ended while it waited for a lock)`;
      denied.add(undecided);
      const reason = await gate.starting(call).finally(() => denied.delete(undecided));
      if (reason !== undefined) denied.add(`${call.tool} (${oneLine(reason, 200)})`);
      return reason;
    },
  };
}

export async function launchFor(parts: Parts, { run, dir }: Job, program?: string): Promise<Launch> {
  const { agents, identity, tasks } = parts;
  const model = tasks.get(run.task).model ?? undefined;
  const launch = await agents.launchOf(run.agent ?? '', {
    token: identity.runToken(run.id, run.agent),
    dir,
    model,
    program,
  });
  return { ...launch, env: { ...launch.env, TEAM_TASK: run.task } };
}

export function promptFor({ tasks, ledger }: Parts, { run }: Job): string {
  const again = ledger.of(run.task, 2)[0]?.state === 'interrupted';
  const resume = again && 'An earlier run was cut short, so look at what is already in the files.';
  return paragraphs(tasks.briefing(run.task), resume, ONE_SHOT);
}

/** Speaks with the program until its work is over. Gives the exit code, or 0 where the program would go on. */
type Talk = (child: ChildProcessWithoutNullStreams, hear: (update: HeadlessUpdate) => void) => Promise<number | null>;

/** Runs an agent's program for one task, records what it says and spends, and leaves none of its processes behind. */
export async function runAgent(
  parts: Parts,
  job: Job,
  launch: Launch,
  invocation: Invocation,
  talk: Talk,
): Promise<Ending> {
  const { store, ledger, terminals, log } = parts;
  const { run, signal } = job;
  const { file, args } = invocation;
  signal.throwIfAborted();
  const tree = terminals.newTree();
  const env = { ...launch.env, ...invocation.env, ...tree.env };
  const child = spawn(...launchable(file, args), { cwd: launch.cwd, env, detached: process.platform !== 'win32' });
  if (child.pid) tree.track(child.pid);
  const output = createWriteStream(job.log, { flags: 'a' }).on('error', (error) =>
    log.error(`the log of ${run.id}`, error),
  );
  child.stderr.pipe(output, { end: false });
  // A program that fails at once never reads its input.
  child.stdin.on('error', () => undefined);
  const end = (): void => log.background(`ending ${run.id}`, tree.end());
  signal.addEventListener('abort', end);
  child.on('exit', end);

  const record = (write: () => unknown): void => store.record(`recording ${run.id}`, write);
  const ending: Ending = { exitCode: null };
  let named = false;
  const hear = ({ log: line, conversation, usage, result, error, denied = [], rateLimited }: HeadlessUpdate): void => {
    if (line || error) output.write(`${hideTokens([line, error].filter(Boolean).join('\n'))}\n`);
    if (conversation && !named) record(() => ledger.name(run.id, conversation));
    named ||= Boolean(conversation);
    if (usage) record(() => parts.agents.reportUsage({ agent: launch.agent.name, task: run.task, ...usage }));
    for (const { tool, subject } of denied) {
      if ([...job.denied].some((known) => known.startsWith(`${tool} (`))) continue;
      const why = [subject && oneLine(subject, 200), run.runtime === 'headless' ? NOBODY_TO_ASK : 'the person said no'];
      job.denied.add(hideTokens(`${tool} (${why.filter(Boolean).join(': ')})`));
    }
    ending.text = result === undefined ? ending.text : hideTokens(result);
    ending.error = error === undefined ? ending.error : hideTokens(error);
    ending.rateLimited ||= rateLimited;
  };
  try {
    await once(child, 'spawn');
    const command = run.command ?? oneLine([basename(file), ...args].join(' '), 200);
    [ending.exitCode] = await Promise.all([talk(child, hear), job.began({ cwd: launch.cwd, pid: child.pid, command })]);
  } finally {
    signal.removeEventListener('abort', end);
    await tree.end();
    child.stderr.unpipe(output);
    await finished(output.end());
  }
  if (ending.exitCode === null) ending.error ??= `Its process was ended by ${child.signalCode}.`;
  if (ending.exitCode !== 0 && !ending.text) ending.text = await tailOf(job.log);
  return ending;
}
