import { statSync } from 'node:fs';
import { mailIdsIn } from '../../delivery/envelope';
import type { Conversation, Driver, Host, Launch, Screen } from '../engine';
import { followLines, parseLine, readLines, watchFile } from '../follow-lines';
import { addContext, decidePermission } from '../hook-answers';
import { argumentsOf } from './arguments';
import { type Presence, presencePath, readPresence, sendToInbox } from './presence';
import { type Hook, toolCallOf } from './tools';
import { type Entry, incoming, incomingText, usageOf } from './transcript';

/** The hook that ends a turn can come a little after the session calls itself idle. */
const HOOK_GRACE_MS = 1500;
/** These tools put a question to the person, which Allow would not answer. */
const QUESTIONS = ['AskUserQuestion', 'ExitPlanMode'];

/** One Claude Code in a terminal. Hooks tell of its turns, its presence file of Esc and dialogs, its transcript of mail. */
class Session {
  private terminal: Screen | undefined;
  private presence: Presence = {};
  private started = false;
  private following = new AbortController();
  private drain: (() => Promise<unknown>) | undefined;
  private dialogs = new AbortController();
  private quiet: NodeJS.Timeout | undefined;
  private lastUsage = '';
  private stoppedByHub = false;
  private readonly arrived = new Set<string>();

  constructor(
    private readonly launch: Launch,
    private readonly host: Host,
  ) {}

  attach = (terminal: Screen): void => {
    this.terminal = terminal;
    const path = presencePath(this.launch.env, terminal.pid);
    watchFile(path, () => this.notice(readPresence(path) ?? this.presence), this.host.ended);
  };

  hook = async (payload: unknown, signal: AbortSignal): Promise<unknown> => {
    const hook = payload as Hook;
    const { host } = this;
    switch (hook.hook_event_name) {
      case 'SessionStart':
        return this.begin(hook);
      case 'UserPromptSubmit':
        return this.takePrompt(hook.prompt ?? '');
      case 'PermissionRequest': {
        if (QUESTIONS.includes(hook.tool_name ?? '')) return host.needsYou('a question');
        const over = AbortSignal.any([signal, this.dialogs.signal]);
        return decidePermission(await host.askPermission(toolCallOf(hook), over));
      }
      case 'Stop':
        await this.drain?.();
        return host.turnEnded({ text: hook.last_assistant_message });
      case 'StopFailure':
        if (hook.error === 'rate_limit') return host.rateLimited();
        return host.turnEnded({ error: hook.last_assistant_message ?? hook.error ?? 'an API error' });
      case 'SubagentStop':
        return void (await readLines(hook.agent_transcript_path ?? '', (line) => this.read(line)));
      default:
        return undefined;
    }
  };

  /** After Esc, Claude Code tells the model not to go on until the user writes, so the word to go on is typed. */
  deliver = async (text: string): Promise<boolean> => {
    const socket = this.presence.messagingSocketPath;
    const typed = this.stoppedByHub;
    this.stoppedByHub = false;
    return socket !== undefined && !typed && sendToInbox(socket, text);
  };

  interrupt = (): void => {
    this.stoppedByHub = true;
    this.terminal?.write('\x1b');
  };

  private begin({ session_id: id = '', transcript_path: record = '', source }: Hook): unknown {
    const { host } = this;
    if (source !== 'compact') {
      this.following.abort();
      this.following = new AbortController();
      const size = statSync(record, { throwIfNoEntry: false })?.size;
      const until = AbortSignal.any([host.ended, this.following.signal]);
      this.drain = followLines(record, (line) => this.read(line), until, size);
      host.conversation({ id, record });
      this.started = true;
      if (this.presence.status !== 'waiting') host.idle();
    }
    return source === 'resume' ? undefined : addContext('SessionStart', host.briefing());
  }

  private takePrompt(prompt: string): unknown {
    const ids = mailIdsIn(prompt);
    if (ids.length > 0 && ids.every((id) => this.arrived.has(id))) {
      return { decision: 'block', reason: 'This mail is already in the conversation.' };
    }
    clearTimeout(this.quiet);
    return this.host.working();
  }

  private read(line: string): void {
    if (!/"type":"(user|assistant|queued_command)"/.test(line)) return;
    const entry = parseLine<Entry>(line) ?? {};
    const text = incomingText(entry);
    for (const id of mailIdsIn(text)) this.arrived.add(id);
    this.host.received(text);
    if (!this.presence.status && text.startsWith('[Request interrupted by user')) this.host.idle();
    const usage = usageOf(entry);
    if (usage && usage.key !== this.lastUsage) this.host.usage(usage);
    this.lastUsage = usage?.key ?? this.lastUsage;
  }

  private notice(presence: Presence): void {
    const [was, { status }] = [this.presence.status, presence];
    this.presence = presence;
    if (status === was || !this.started) return;
    clearTimeout(this.quiet);
    if (was === 'waiting') {
      this.dialogs.abort();
      this.dialogs = new AbortController();
      if (status === 'busy') this.host.working();
    }
    if (status === 'waiting') this.host.needsYou(presence.waitingFor ?? 'a dialog');
    // Esc fires no hook.
    else if (status !== 'busy' && was) this.quiet = setTimeout(() => this.host.idle(), HOOK_GRACE_MS).unref();
  }
}

export async function startSession(launch: Launch, host: Host, resume: Conversation | undefined): Promise<Driver> {
  const { attach, hook, deliver, interrupt } = new Session(launch, host);
  // Claude Code exits when it is asked to resume a conversation in which nothing was said.
  const resumed = resume && (await incoming(resume)).length > 0 ? ['--resume', resume.id] : [];
  // Without this, a resumed conversation keeps the role prompt that it began with.
  const args = [...resumed, '--system-prompt-snapshot', 'off', ...(await argumentsOf(launch))];
  return { file: launch.program, args, attach, hook, deliver, interrupt };
}
