import { statSync } from 'node:fs';
import { CARRY_ON } from '../../delivery/carry-on';
import { mailIdsIn } from '../../delivery/envelope';
import { type Conversation, type Driver, type Host, type Launch, type Screen, TRUST_QUESTION } from '../engine';
import { followLines, parseLine, readLines, watchFile } from '../follow-lines';
import { addContext, decidePermission } from '../hook-answers';
import { resetIn } from './account';
import { argumentsOf } from './arguments';
import { Meter } from './meter';
import { type Presence, presencePath, readPresence, sendToInbox } from './presence';
import { type StatusInput, statusLineOf } from './status-line';
import { type Hook, toolCallOf } from './tools';
import { type Entry, incoming, incomingText } from './transcript';

/** The hook that ends a turn can come a little after the session calls itself idle. */
const HOOK_GRACE_MS = 1500;
/** It takes mail before its MCP servers have connected, and would begin that turn without the team's tools. */
const TOOLS_WAIT_MS = 5000;
const TOOLS_LOAD_MS = 200;
/** These tools put a question to the person, which Allow would not answer. */
const QUESTIONS = ['AskUserQuestion', 'ExitPlanMode'];
const FROM_PERSON = /^\[mail \S+\] \w+ from human\b/m;
const INTERRUPTION = '[Request interrupted by user';

/** One Claude Code in a terminal. Hooks tell of its turns, its presence file of Esc and dialogs, its transcript of mail. */
class Session {
  private presence: Presence = {};
  private started = false;
  private following = new AbortController();
  private drain: (() => Promise<unknown>) | undefined;
  private dialogs = new AbortController();
  private quiet: NodeJS.Timeout | undefined;
  private readonly meter: Meter;
  /** It was interrupted, and nothing has been typed to it since. */
  private stopped = false;
  private prompted = false;
  private readonly tools = Promise.withResolvers<void>();
  private readonly arrived = new Set<string>();

  constructor(
    private readonly launch: Launch,
    private readonly host: Host,
    private readonly resume: Conversation | undefined,
  ) {
    this.meter = new Meter(host);
  }

  attach = (terminal: Screen): void => {
    const path = presencePath(this.launch.env, terminal.pid);
    watchFile(path, () => this.notice(readPresence(path) ?? this.presence), this.host.ended);
    // This dialog comes before any hook or presence file.
    terminal.onOutput(async () => {
      const isAsking = !this.started && /trust this folder/i.test(await terminal.screen());
      if (isAsking && !this.started) this.host.needsYou(TRUST_QUESTION);
    });
  };

  toolsListed = (): void => void setTimeout(this.tools.resolve, TOOLS_LOAD_MS).unref();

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
        if (hook.error === 'rate_limit') return host.rateLimited(resetIn(hook.last_assistant_message ?? ''));
        return host.turnEnded({ error: hook.last_assistant_message ?? hook.error ?? 'an API error' });
      case 'SubagentStop':
        return void (await readLines(hook.agent_transcript_path ?? '', (line) => this.read(line)));
      default:
        await this.drain?.();
        return this.meter.hearStatus(payload as StatusInput);
    }
  };

  /** After Esc, Claude Code tells the model not to go on until the user writes, so their word, or the hub's to go on, is typed. */
  deliver = async (text: string): Promise<boolean> => {
    const socket = this.presence.messagingSocketPath;
    const typed = this.stopped && !this.host.drafting && (text.includes(CARRY_ON) || FROM_PERSON.test(text));
    return socket !== undefined && !typed && sendToInbox(socket, text);
  };

  private async begin({ session_id: id = '', transcript_path: record = '', source }: Hook): Promise<unknown> {
    const { host } = this;
    if (source !== 'compact') {
      await this.drain?.();
      this.following.abort();
      this.following = new AbortController();
      const size = statSync(record, { throwIfNoEntry: false })?.size;
      const until = AbortSignal.any([host.ended, this.following.signal]);
      const earlier = id === this.resume?.id ? this.resume.earlier : size;
      this.meter.restart();
      // What it wrote while no hub was listening is still to be counted.
      const end = await readLines(record, (line) => this.read(line, true), earlier);
      this.drain = followLines(record, (line) => this.read(line), until, end);
      host.conversation({ id, record, earlier });
      this.started = true;
      this.prompted = false;
      setTimeout(this.tools.resolve, TOOLS_WAIT_MS).unref();
      void this.tools.promise.then(() => this.prompted || this.presence.status === 'waiting' || host.idle());
    }
    return source === 'resume' ? undefined : addContext('SessionStart', host.briefing());
  }

  private takePrompt(prompt: string): unknown {
    const ids = mailIdsIn(prompt);
    if (ids.length > 0 && ids.every((id) => this.arrived.has(id))) {
      return { decision: 'block', reason: 'This mail is already in the conversation.' };
    }
    clearTimeout(this.quiet);
    this.prompted = true;
    return this.host.working();
  }

  private read(line: string, past = false): void {
    if (!/"type":"(user|assistant|queued_command)"/.test(line)) return;
    const entry = parseLine<Entry>(line) ?? {};
    const text = incomingText(entry);
    for (const id of mailIdsIn(text)) this.arrived.add(id);
    if (text && !entry.isMeta && entry.origin?.kind !== 'peer') this.stopped = text.startsWith(INTERRUPTION);
    this.meter.read(entry, past);
    if (past) return;
    this.host.received(text);
    if (!this.presence.status && text.startsWith(INTERRUPTION)) this.host.idle();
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
    if (status === 'waiting') this.host.needsYou('a dialog');
    // Esc fires no hook.
    else if (status !== 'busy' && was) this.quiet = setTimeout(() => this.host.idle(), HOOK_GRACE_MS).unref();
  }
}

export async function startSession(launch: Launch, host: Host, resume: Conversation | undefined): Promise<Driver> {
  const { attach, hook, deliver, toolsListed } = new Session(launch, host, resume);
  // Claude Code exits when it is asked to resume a conversation in which nothing was said.
  const resumed = resume && (await incoming(resume)).length > 0 ? ['--resume', resume.id] : [];
  // Without this, a resumed conversation keeps the role prompt that it began with.
  const args = [
    ...resumed,
    '--system-prompt-snapshot',
    'off',
    ...(await argumentsOf(launch, { statusLine: await statusLineOf(launch) })),
  ];
  return { file: launch.program, args, attach, hook, deliver, toolsListed };
}
