import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type Host, INTERRUPTED, type Screen } from '../engine';
import { followLines } from '../follow-lines';
import { addContext } from '../hook-answers';
import { dialogOn, isQuotaDialog, takesPrompt } from './screen';
import { type Hook, requestOf } from './tools';
import { Transcript } from './transcript';

/** Output is looked at no more often than this, which also lets a frame finish. */
const LOOK_MS = 100;
const ESCAPE = '\x1b';

/** Works out the state of one running Gemini CLI. Hooks miss Esc and errors, and the title misses some dialogs. */
export class Session {
  private terminal: Screen | undefined;
  private title = '';
  /** No hook runs in a folder that is not trusted, and then nothing is enforced: the first one makes it ready. */
  private record: { path: string; left: AbortController; drain(): Promise<unknown> } | undefined;
  private readonly transcript: Transcript;
  private turn: 'none' | 'begun' | 'running' | 'answered' = 'none';
  private told = '';
  private looking = false;
  private request = new AbortController();
  /** A refusal ends the turn and drops the call from the conversation, so the model would only try it again. */
  private readonly denials: string[] = [];

  constructor(private readonly host: Host) {
    this.transcript = new Transcript(host);
  }

  attach(terminal: Screen): void {
    this.terminal = terminal;
    terminal.onTitle((title) => {
      this.title = title;
      if (this.turn === 'begun' && !title.startsWith('◇')) this.turn = 'running';
      void this.look();
    });
    terminal.onOutput(() => void this.look());
  }

  async atPrompt(): Promise<boolean> {
    this.told = '';
    void this.look();
    return this.title.startsWith('◇') && takesPrompt(await this.screen());
  }

  async hook(hook: Hook): Promise<unknown> {
    const { hook_event_name: event } = hook;
    if (event === 'SessionStart' || event === 'BeforeAgent') this.follow(hook);
    if (event === 'BeforeAgent') {
      this.turn = this.title.startsWith('◇') ? 'begun' : 'running';
      this.host.conversation({ id: hook.session_id, record: hook.transcript_path });
      this.tell('working', this.host.working);
    }
    if (event === 'AfterAgent') this.turn = 'answered';
    if (event === 'AfterTool' && !this.title.startsWith('✋')) this.request.abort();
    if (hook.notification_type === 'ToolPermission') void this.relay(hook);
    void this.look();
    await this.record?.drain();
    if (event === 'SessionStart' && hook.source !== 'startup') this.transcript.shortened = true;
    if (event !== 'BeforeAgent' && event !== 'AfterTool') return undefined;
    const context = [...this.denials.splice(0), ...(this.transcript.shortened ? [this.host.briefing()] : [])];
    this.transcript.shortened = false;
    return context.length > 0 ? addContext(event, context.join('\n\n')) : undefined;
  }

  private follow({ transcript_path: path }: Hook): void {
    if (path === this.record?.path) return;
    this.transcript.shortened ||= this.record !== undefined;
    this.record?.left.abort();
    const left = new AbortController();
    const signal = AbortSignal.any([left.signal, this.host.ended]);
    const start = statSync(path, { throwIfNoEntry: false })?.size;
    this.record = { path, left, drain: followLines(path, (line) => this.transcript.hear(line), signal, start) };
  }

  /** A hook cannot grant a permission, so the person's answer is pressed in the dialog, if that is still the one open. */
  private async relay(hook: Hook): Promise<void> {
    this.request.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    const call = requestOf(hook);
    const answer = await this.host.askPermission(call, signal);
    if (answer === 'deny')
      this.denials.push(`The person denied ${call.tool}: ${call.command ?? call.paths.join(', ')}`);
    while (answer && !signal.aborted && !this.host.ended.aborted && this.turn !== 'none') {
      if (dialogOn(await this.screen())?.includes('1. Allow once') && !signal.aborted) {
        return this.terminal?.write(answer === 'allow' ? '1' : ESCAPE);
      }
      await delay(LOOK_MS);
    }
  }

  private async screen(): Promise<string> {
    return (await this.terminal?.screen()) ?? '';
  }

  private tell(state: string, call: () => void): void {
    if (this.told === 'dialog' && state !== 'dialog' && !this.title.startsWith('✋')) this.request.abort();
    if (state !== this.told) call();
    this.told = state;
  }

  private async look(): Promise<void> {
    if (this.looking) return;
    this.looking = true;
    await delay(LOOK_MS);
    this.looking = false;
    if (this.host.ended.aborted) return;
    const [dialog] = await Promise.all([this.screen().then(dialogOn), this.record?.drain()]);
    const { host, turn } = this;
    if (dialog && isQuotaDialog(dialog) && turn !== 'none') {
      this.turn = 'none';
      this.told = 'dialog';
      host.rateLimited();
    } else if (dialog || this.title.startsWith('✋')) {
      this.tell('dialog', () => host.needsYou('a dialog'));
    } else if (this.record && (turn === 'begun' || !this.title.startsWith('◇'))) this.tell('working', host.working);
    else if (this.record) this.rest();
  }

  private rest(): void {
    const { host, turn } = this;
    // Deny ends the turn as Esc does, but the person has not taken over, so the agent must still be reminded.
    const isOver = turn === 'answered' || this.denials.length > 0;
    const { text, error = isOver ? undefined : INTERRUPTED } = this.transcript.outcome;
    this.turn = 'none';
    if (turn === 'none') this.tell('idle', host.idle);
    else if (/"code":\s*429|exhausted your .*quota|RESOURCE_EXHAUSTED/.test(error ?? ''))
      this.tell('idle', host.rateLimited);
    else this.tell('idle', () => host.turnEnded({ text, error }));
  }
}
