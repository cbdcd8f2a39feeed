import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../../shared/refusal';
import { inert } from '../../../../shared/text';
import { launchable } from '../../../core/launchable';
import { hideTokens } from '../../../core/log';
import { signal } from '../../../terminals/kill-tree';
import { eachLine } from '../each-line';
import type { Conversation, Driver, HeadlessUpdate, Host, Launch } from '../engine';
import { followLines } from '../follow-lines';
import { remoteGate } from './gate';
import { openSession } from './session';

/** The protocol has no screen, so the tile shows one file and adds the person's lines to another. */
const CONSOLE = 'tail -n +1 -f "$1" & exec cat >> "$2"';

export async function start(launch: Launch, host: Host, earlier: Conversation | undefined): Promise<Driver> {
  const { agent, dir, cwd, env } = launch;
  const [screen, typed, record] = [join(dir, 'screen.txt'), join(dir, 'typed.txt'), join(dir, 'prompts.jsonl')];
  for (const file of [screen, typed, record]) writeFileSync(file, '');
  const show = (text: string): void => appendFileSync(screen, `${inert(hideTokens(text))}\n`);
  const args = [...(agent.command?.slice(1) ?? []), ...(agent.args ?? [])];
  const tree = host.newTree();
  const child = spawn(...launchable(launch.program, args), { cwd, env: { ...env, ...tree.env }, detached: true });
  if (child.pid) tree.track(child.pid);
  await once(child, 'spawn');
  // An agent that never answers must not hold up its own stop.
  host.ended.addEventListener('abort', () => child.stdout.destroy());
  let complaint = '';
  eachLine(child.stderr, (line) => (complaint = line || complaint));
  // A write to an agent that has died is answered by its exit.
  child.stdin.on('error', () => undefined);

  let outcome: HeadlessUpdate = {};
  const session = await openSession(child, launch, {
    resume: earlier?.id,
    gate: remoteGate(launch),
    ask: host.askPermission,
    received(text) {
      appendFileSync(record, `${JSON.stringify(text)}\n`);
      host.received(text);
    },
    hear(update) {
      outcome = { ...outcome, ...update };
      if (update.log || update.error) show(update.log ?? update.error ?? '');
      if (update.usage) host.usage(update.usage);
    },
  }).catch((error: unknown) => Promise.reject(new Error(`${messageOf(error)} ${complaint}`.trim())));
  show(`${agent.name} is connected. Type a line to write to it.`);

  let turns = Promise.resolve();
  let briefing = session.loaded ? '' : `${launch.prompt}\n\n${host.briefing()}\n\n`;
  const play = async (text: string): Promise<void> => {
    outcome = {};
    host.conversation({ id: session.id, record });
    host.working();
    await session.prompt(briefing + text);
    const { result, error, rateLimited } = outcome;
    if (!error) briefing = '';
    if (rateLimited) host.rateLimited();
    else host.turnEnded({ text: result, error });
  };
  const take = (text: string): void => {
    if (text.trim()) turns = turns.then(() => play(text));
  };
  followLines(typed, take, host.ended);

  return {
    file: 'sh',
    args: ['-c', CONSOLE, 'sh', screen, typed],
    attach(terminal) {
      // The tile's program stands for the agent, so it must not outlive it.
      child.on('exit', () => host.ended.aborted || signal(terminal.pid, 'SIGKILL'));
      host.idle();
    },
    async deliver(text) {
      show(`\n${text}\n`);
      take(text);
      return true;
    },
    interrupt: session.cancel,
  };
}
