import { existsSync } from 'node:fs';
import type { ToolCall } from '../../../../shared/tool-call';
import { sizeOf } from '../../../core/file-size';
import { type Conversation, type Driver, type Host, type Launch, TRUST_QUESTION } from '../engine';
import { addContext } from '../hook-answers';
import { startAppServer } from './app-server';
import { relayApprovals } from './approvals';
import { permissionLimits, threadLimits, toolLimits } from './limits';
import { readEntries } from './rollout';
import { configure, flagsOf } from './settings';
import { Thread } from './thread';
import { type Hook, toolCallOf } from './tools';

/** The title is the one sign of a dialog that holds with and without the app server. */
const TITLE = flagsOf({ 'tui.terminal_title': ['run-state', 'activity'] });

export async function start(launch: Launch, host: Host, earlier: Conversation | undefined): Promise<Driver> {
  const { agent, cwd } = launch;
  const settings = await configure(launch);
  const server = await startAppServer(launch, host, settings);
  const calls = new Map<string, ToolCall>();
  let thread: Thread | undefined;
  let sessions = 0;
  // The title says Ready a moment before the server has the thread, so the first prompt needs both.
  let loaded = !server;
  let shown: 'nothing' | 'prompt' | 'dialog' = 'nothing';
  const report = (): void => {
    if (shown === 'dialog') host.needsYou('a dialog');
    else if (thread?.turn) host.working();
    else if (shown === 'prompt' && loaded) host.idle();
  };

  const enter = (id: string, record: string | null | undefined, uncounted?: number): void => {
    if (!record || id === thread?.conversation.id) return;
    thread?.leave();
    thread = new Thread({ id, record, earlier: uncounted ?? sizeOf(record) }, host, server);
  };
  const resume = earlier?.record && existsSync(earlier.record) ? earlier : undefined;
  if (resume) {
    enter(resume.id, resume.record, resume.earlier);
    // Its server goes on working when the hub is killed, and those tokens are still to be counted.
    await readEntries(resume, (entry) => entry.kind === 'usage' && host.usage(entry.usage), resume.earlier);
  }
  // A remote terminal starts threads with its own settings, and one that resumes refuses to be given permissions.
  const limits = resume && threadLimits(launch, settings.theirs);
  let limited: Thread | undefined;
  server?.onMessage(async ({ method, params: { thread: started } = {} }) => {
    if (method === 'thread/started' && started && !started.parentThreadId) enter(started.id, started.path);
    if (!thread || thread === limited || !method.startsWith('thread/')) return;
    limited = thread;
    if (limits && !(await server.call('thread/settings/update', { threadId: thread.conversation.id, ...limits }))) {
      return host.needsYou('Codex refused its sandbox or approval mode. Restart it with a fresh conversation.');
    }
    loaded = true;
    report();
  });
  if (server) relayApprovals(server, host, calls);

  return {
    file: launch.program,
    args: [
      ...(resume ? ['resume', resume.id] : []),
      ...(server
        ? ['--remote', server.address, ...flagsOf({ ...toolLimits(launch), ...(!resume && permissionLimits(launch)) })]
        : settings.flags),
      // Without the folder named, a remote terminal never asks for trust and the agent stays read-only.
      ...['--cd', cwd, ...TITLE],
      // A resumed conversation keeps its old model unless the terminal names one.
      ...(agent.model ? ['--model', agent.model] : []),
      ...(agent.args ?? []),
    ],
    env: settings.env,
    attach(terminal) {
      // A first-run dialog comes before any title.
      terminal.onOutput(async () => {
        const isAsking = shown === 'nothing' && (await terminal.screen()).includes('Trust this folder?');
        if (isAsking && shown === 'nothing') host.needsYou(TRUST_QUESTION);
      });
      terminal.onTitle((title) => {
        const before = shown;
        if (title.includes('Action Required')) shown = 'dialog';
        else if (shown === 'dialog' || title.includes('Ready')) shown = 'prompt';
        if (shown !== before) report();
      });
    },
    hook(payload) {
      const hook = payload as Hook;
      if (hook.hook_event_name === 'PreToolUse') calls.set(hook.tool_use_id ?? '', toolCallOf(hook));
      if (hook.hook_event_name === 'PostToolUse') calls.delete(hook.tool_use_id ?? '');
      if (hook.hook_event_name !== 'SessionStart' || hook.agent_id) return undefined;
      enter(hook.session_id, hook.transcript_path);
      const first = sessions++ === 0 && hook.source === 'startup';
      return first ? undefined : addContext('SessionStart', host.briefing());
    },
    async deliver(text) {
      if (!server || !thread) return false;
      return server.call('turn/start', { threadId: thread.conversation.id, input: [{ type: 'text', text }] });
    },
    interrupt:
      server && (() => server.call('turn/interrupt', { threadId: thread?.conversation.id, turnId: thread?.turn })),
  };
}
