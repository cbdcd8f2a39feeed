import { basename, resolve } from 'node:path';
import { MAX_TURN_WAIT_SECONDS } from '../../../shared/limits';
import { HUMAN } from '../../../shared/names';
import { Refusal } from '../../../shared/refusal';
import type { ToolCall } from '../../../shared/tool-call';
import type { Core } from '../../core/core';
import { deny } from '../../core/violation';
import { describeObstacle } from '../../locks/acquire';
import { isManifest } from '../../locks/patterns';
import { readShellLine, type ShellLine } from '../../status/contract/shell-line';
import type { Below } from '../below';
import type { ToolGate } from '../engines/engine';
import { deniedGit } from './git-rule';
import { manifestsChangedBy } from './installs';

/** A higher layer's say on tool calls. Each may return a promise. */
export interface ToolGuard {
  /** Gives the reason to deny the call. */
  check?(agent: string, call: ToolCall): string | undefined | Promise<string | undefined>;
  /** The call was allowed, and runs once this is done. */
  started?(agent: string, call: ToolCall): unknown;
  ended?(agent: string, call: ToolCall): unknown;
}

export interface GatedRun {
  task: string;
  /** Aborts when the run is over. */
  signal?: AbortSignal;
}

const SETTINGS = /^\.(team|git)(\/|$)/i;
/** These hold the person's token, and the secret that signs every token. */
const SECRETS = /^\.git\/bullpen\/hub\.(json|db)/i;
/** What a shell line writes that is not worth a lock: logs, temporary files, and folders such as `dist`. */
const SCRATCH = /\.(log|tmp|out|err|bak|pid)$|(^|\/)(\.?[^./]+|(node_modules|tmp)\/.*)$/i;

const lineOf = ({ kind, command = '' }: ToolCall): ShellLine => readShellLine(kind === 'shell' ? command : '');

/** Decides one agent's tool calls: the team's settings, the contract, higher layers, and last the locks. */
export function createGate(
  core: Core,
  below: Below,
  guards: readonly ToolGuard[],
  agent: string,
  run?: GatedRun,
): ToolGate {
  const { store } = core;
  const { locks, tasks, status, git } = below;
  const inProject = ({ paths }: Pick<ToolCall, 'paths'>): string[] =>
    paths.flatMap((path) => locks.inProject(path) ?? []);
  const currentTask = (): string | undefined => run?.task ?? tasks.currentOf(agent)?.id;

  const refuse = (kind: string, detail: string, allowed: string): Promise<string> =>
    deny(store, { agent, task: currentTask(), kind, detail, allowed });
  const checkSettings = (call: ToolCall): Promise<string> | undefined => {
    const editing = call.kind === 'edit';
    const path = inProject(call).find((one) =>
      editing ? SETTINGS.test(one) && !status.isPublished(one) : SECRETS.test(one),
    );
    if (path === undefined) return undefined;
    const allowed = 'Change the shared status with state_set, and ask human for a change of settings.';
    return refuse('settings', `Agents may not ${editing ? 'edit' : 'read'} ${path}.`, allowed);
  };

  /** One conversation serves all of an agent's tasks in its terminal. A run works beside it, on files of its own. */
  const holds = (path: string): boolean => {
    const lock = locks.holderOf(path);
    if (lock?.agent !== agent) return false;
    return run ? lock.task === run.task : tasks.find(lock.task)?.runtime === 'terminal';
  };

  /** Takes the files that the agent does not hold yet, for its task or for a card opened now. */
  const touch = async (paths: string[], late: boolean | undefined): Promise<string | undefined> => {
    const wanted = paths.filter((path) => !status.isPublished(path) && !holds(path));
    if (wanted.length === 0) return undefined;
    const take = (): string | undefined => {
      const request = { agent, patterns: wanted, cause: 'touch', late } as const;
      const task = currentTask();
      const [lock] = wanted.flatMap((path) => (!holds(path) && locks.holderOf(path)) || []);
      if (!task && lock) {
        // No card is opened for an edit that will not happen.
        store.emit('lock.refused', { ...request, task: lock.task, holder: lock.agent, holderTask: lock.task });
        return `${describeObstacle({ ...lock, inLine: false })}. Leave it alone, through the shell too.`;
      }
      locks.acquire({ ...request, task: task ?? tasks.openFor(agent, `Edit ${basename(wanted[0] ?? '')}`).id });
      return undefined;
    };
    return store.write(take, { name: agent });
  };

  /** A denial fails a run, so it waits in line for manifests that other tasks hold for their minute. */
  const awaitTurn = async ({ task, signal }: GatedRun, paths: readonly string[]): Promise<void> => {
    const files = paths.filter((path) => isManifest(path) && !holds(path));
    const held = files.flatMap((path) => locks.holderOf(path) ?? []);
    if (held.length === 0 || held.some((lock) => lock.agent === HUMAN || !isManifest(lock.pattern))) return;
    const request = { task, files, wait: true, timeout: MAX_TURN_WAIT_SECONDS };
    await core.commands.call('lock.acquire', request, { caller: { kind: 'agent', name: agent }, signal });
  };

  const manifestsOf = async ({ commands }: ShellLine, cwd: string | undefined): Promise<string[]> => {
    const top = git.folderOf(agent);
    return (await Promise.all(commands.map((one) => manifestsChangedBy(git.run, top, cwd ?? top, one)))).flat();
  };
  const endInstall = (): Promise<void> => store.write(() => locks.letLapse(agent), { name: agent });

  const decide = async (call: ToolCall): Promise<string | undefined> => {
    const line = lineOf(call);
    const phrase = deniedGit(line.commands, !git.worktreeOf(agent));
    if (phrase) {
      const allowed =
        'It would touch the work of the person or of other agents. Edit your files back by hand; the hub commits at done.';
      return refuse('git', `Agents may not run \`${phrase}\`.`, allowed);
    }
    const { cwd = git.folderOf(agent) } = call;
    const edited = line.written
      .filter((path) => !/[$*]|^~/.test(path))
      .map((path) => resolve(cwd, path))
      .filter((path) => locks.inProject(path));
    const manifests = await manifestsOf(line, cwd);
    const asEdit: ToolCall = { kind: 'edit', tool: call.tool, paths: [...edited, ...manifests] };
    for (const one of asEdit.paths.length > 0 ? [call, asEdit] : [call]) {
      const reason = (await checkSettings(one)) ?? status.checkTool(agent, one);
      if (reason) return reason;
    }
    for (const guard of guards) {
      const reason = await guard.check?.(agent, call);
      if (reason) return reason;
    }
    // Under no lock, a new dependency would be left out of the commit that needs it. A worktree's changes need none.
    const installs = git.worktreeOf(agent) ? [] : manifests;
    // A whole file that was written before another task's turn would undo that turn.
    if (run) await awaitTurn(run, inProject(call.inPlace ? call : { paths: installs }));
    const denial = await touch(
      call.kind === 'edit'
        ? inProject(call)
        : inProject({ paths: [...edited, ...installs] }).filter((path) => locks.holderOf(path) || !SCRATCH.test(path)),
      call.late,
    );
    if (denial || call.late || installs.length === 0) return denial;
    // A slow install would otherwise lose the manifest to another task's, and one would undo the other.
    await store.write(() => locks.keep(agent, inProject({ paths: installs })), { name: agent });
    run?.signal?.addEventListener('abort', () => core.log.background('ending an install', endInstall()));
    return undefined;
  };

  return {
    async starting(call) {
      tasks.noteActivity(agent);
      const reason = await decide(call).catch((error: unknown) => {
        if (error instanceof Refusal) return error.message;
        throw error;
      });
      if (reason === undefined) for (const guard of guards) await guard.started?.(agent, call);
      return reason;
    },
    async ended(call) {
      for (const guard of guards) await guard.ended?.(agent, call);
      if ((await manifestsOf(lineOf(call), call.cwd)).length > 0) await endInstall();
    },
  };
}
