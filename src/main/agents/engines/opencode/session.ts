import type { ToolCall } from '../../../../shared/tool-call';
import { type Host, INTERRUPTED, type Screen } from '../engine';
import { type Failure, failureText, type Post, usageOf } from './events';
import { Orders } from './orders';
import { toolCallOf } from './tools';

const RATE_LIMIT = /\b429\b|rate.?limit|too many requests|quota|usage limit/i;
/** OpenCode retries by itself. A wait this long, or this many tries, means that the quota is used up. */
const LONG_WAIT_MS = 30_000;
const MAX_TRIES = 3;

type Properties = NonNullable<Post['properties']>;

/** One running OpenCode, as its plug-in reports it. */
export class Session {
  private readonly orders: Orders;
  private readonly children = new Set<string>();
  private readonly calls = new Map<string, ToolCall>();
  private readonly dialogs = new Map<string, AbortController>();
  private readonly missing = new Set(['plug-in', 'screen']);
  private turn: { text?: string; failure?: Failure } | undefined;
  /** The id of the latest incoming message. */
  private asked: string | undefined;
  /** The quota ended the turn that is being stopped. */
  private limit: { until?: number } | undefined;
  /** It needs the briefing again. */
  private forgetful: boolean;

  constructor(
    private readonly host: Host,
    private id: string | undefined,
    private readonly model: string | undefined,
  ) {
    this.orders = new Orders(host.ended);
    this.forgetful = id !== undefined;
  }

  attach(terminal: Screen): void {
    let named = false;
    terminal.onTitle((title) => {
      // The title loses the conversation's name when the person begins a new one.
      if (named && title === 'OpenCode' && !this.turn) {
        this.id = undefined;
        this.forgetful = true;
      }
      named = title.startsWith('OC |');
    });
    terminal.onOutput(async () => {
      if (this.missing.has('screen') && (await terminal.screen()).includes('┃')) this.found('screen');
    });
  }

  async deliver(text: string): Promise<boolean> {
    // Showing another conversation would throw away what the person has typed.
    if (!this.id && this.host.drafting) return false;
    const id = this.id ?? (await this.orders.give('/session', {})).id;
    if (!id) return false;
    this.id = id;
    if (!this.host.drafting) await this.orders.give('/tui/select-session', { sessionID: id });
    // A resumed conversation keeps its old model unless the prompt names one.
    const [, providerID, modelID] = /^(.+?)\/(.+)$/.exec(this.model ?? '') ?? [];
    const prompt = { parts: [{ type: 'text', text }], model: modelID && { providerID, modelID } };
    return (await this.orders.give(`/session/${id}/prompt_async`, prompt)).ok;
  }

  interrupt(): unknown {
    return this.id && this.orders.give(`/session/${this.id}/abort`);
  }

  hook(post: Post, signal: AbortSignal): unknown {
    const { type, properties = {}, callID = '' } = post;
    if (type === 'ready') {
      this.found('plug-in');
      return this.orders.next(post.result, signal);
    }
    if (type === 'tool.before') this.calls.set(callID, toolCallOf(post));
    if (type === 'tool.after') this.calls.delete(callID);
    if (type === 'session.created' && properties.info?.parentID) this.children.add(properties.info.id);
    if (/^(permission|question)\./.test(type)) void this.dialog(type, properties);
    const usage = properties.info?.time?.completed && usageOf(properties.info);
    if (usage) this.host.usage(usage);
    if (!properties.sessionID || this.children.has(properties.sessionID)) return undefined;
    this.hear(type, properties);
    if (!this.forgetful || !(this.turn || type === 'session.compacted')) return undefined;
    this.forgetful = false;
    return { context: this.host.briefing() };
  }

  private found(part: string): void {
    if (this.missing.delete(part) && this.missing.size === 0 && !this.turn) this.host.idle();
  }

  private hear(type: string, { sessionID = '', info, part, status, error }: Properties): void {
    if (type === 'session.compacted') this.forgetful = true;
    // An older message is updated too, whenever its summary changes. Ids grow with time.
    if (info?.role === 'user' && info.id > (this.asked ?? '')) this.asked = info.id;
    if (part && part.messageID === this.asked) {
      this.id = sessionID;
      this.host.conversation({ id: sessionID });
      this.host.received(part.text);
    } else if (part && this.turn) this.turn.text = part.text;
    if (sessionID !== this.id) return;
    if (status?.type === 'busy' && !this.turn) {
      this.turn = {};
      this.host.working();
    }
    if (status?.type === 'retry' && RATE_LIMIT.test(status.message ?? '')) this.waitForQuota(status);
    const failure = error ?? info?.error;
    if (failure && this.turn) this.turn.failure = failure;
    if (status?.type === 'idle') this.endTurn();
  }

  private waitForQuota({ attempt = 0, next = 0 }: { attempt?: number; next?: number }): void {
    const long = next - Date.now() > LONG_WAIT_MS;
    if (!long && attempt < MAX_TRIES) return;
    this.limit = { until: long ? next : undefined };
    this.interrupt();
  }

  private endTurn(): void {
    const { text, failure } = this.turn ?? {};
    const { limit } = this;
    if (!this.turn) return;
    this.turn = undefined;
    this.limit = undefined;
    this.calls.clear();
    this.dialogs.clear();
    const error = failure && (failure.name === 'MessageAbortedError' ? INTERRUPTED : failureText(failure));
    if (limit || failure?.data?.statusCode === 429) this.host.rateLimited(limit?.until);
    else this.host.turnEnded({ text, error });
  }

  private async dialog(
    type: string,
    { id = '', requestID = '', permission, patterns, tool }: Properties,
  ): Promise<void> {
    if (!type.endsWith('.asked')) {
      this.dialogs.get(requestID)?.abort();
      if (this.dialogs.delete(requestID) && this.dialogs.size === 0) this.host.working();
      return;
    }
    const settled = new AbortController();
    this.dialogs.set(id, settled);
    if (!permission) return this.host.needsYou('OpenCode has a question.');
    // Leaving the project folder is a permission of its own, which a grant for the tool must not cover.
    const known = permission === 'external_directory' ? undefined : this.calls.get(tool?.callID ?? '');
    const call = known ?? { kind: 'other', tool: permission, paths: [], command: patterns?.join(' ') };
    const answer = await this.host.askPermission(call, settled.signal);
    const reply = answer === 'allow' ? { reply: 'once' } : { reply: 'reject', message: 'The person denied this.' };
    if (answer) await this.orders.give(`/permission/${id}/reply`, reply);
  }
}
