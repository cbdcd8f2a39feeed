import type { TokenUsage } from '../../../shared/api/agents';
import type { Billing } from '../../../shared/api/usage';
import type { EngineName, McpServer } from '../../../shared/config/agents';
import type { AgentConfig } from '../../../shared/config/team';
import type { ToolCall } from '../../../shared/tool-call';
import type { Env } from '../../core/environment';
import type { ProcessTree } from '../../terminals/process-trees';

/** Where a CLI keeps one conversation. The hub stores it, and gives it back to resume. */
export interface Conversation {
  id: string;
  /** The CLI's own record of it, such as a transcript file. */
  record?: string;
  /** How many bytes of the record were there before the hub followed it. */
  earlier?: number;
}

/** All that an engine needs to start its CLI, in a terminal or for one run. */
export interface Launch {
  agent: AgentConfig;
  /** The CLI, found already. */
  program: string;
  cwd: string;
  /** Holds `TEAM_TOKEN`. Hand the token on by that name, never in an argument or a file. */
  env: Env;
  /** A private folder of this agent or run, for the files of a launch. It exists. */
  dir: string;
  /** The role prompt and the guide to the protocol. */
  prompt: string;
  /** The hub's MCP server, to be named `team`. It wants `TEAM_TOKEN` as a bearer token. */
  mcpUrl: string;
  mcpServers: Record<string, McpServer>;
  /** Ways to post a hook's JSON to the hub. The commands are shell lines; the closed one exits 2 if the hub is silent. */
  hook: { url: string; command: string; closedCommand: string };
  /** What the contract forbids this role outright, for the CLI's own deny rules. */
  forbids: { shell: boolean; network: boolean };
}

export interface Invocation {
  file: string;
  args: string[];
  /** Added to the launch's environment. */
  env?: Env;
}

/** The hub's say on tool calls. */
export interface ToolGate {
  /** Gives the reason to deny the call, or undefined to leave it to the CLI's own rules. */
  starting(call: ToolCall): Promise<string | undefined>;
  ended(call: ToolCall): Promise<void>;
}

/** A hook may wait for the person or for a lock, and a CLI that gave up on one would go on without its answer. */
export const HOOK_TIMEOUT_SECONDS = 86_400;

/** The error of a turn that the person or the hub cut short. */
export const INTERRUPTED = 'interrupted';
/** For `needsYou`, at a CLI's first run in a folder. */
export const TRUST_QUESTION = 'it asks whether to trust the folder';

/** What a live CLI tells the hub. Saying the same thing twice does no harm. */
export interface Host {
  /** At its prompt, with no dialog open. It gets no mail before this. A turn still open counts as interrupted. */
  idle(): void;
  working(): void;
  /** A dialog waits for the person. It lasts until `idle` or `working`. */
  needsYou(what: string): void;
  /** The turn is over and the agent idle. `error` is set after Esc or an API error, and leaves its mail unprocessed. */
  turnEnded(end: { text?: string; error?: string }): void;
  /** In place of `turnEnded`, when the account's quota ended the turn. */
  rateLimited(until?: number): void;
  /** Proof of delivery: this incoming text is in the conversation, and would be there after a crash. */
  received(text: string): void;
  /** Call once there is something to resume, and again when it changes. */
  conversation(conversation: Conversation): void;
  usage(usage: TokenUsage): void;
  /** Puts a request in Needs you. Gives undefined if it was settled in the terminal, or `signal` aborted. */
  askPermission(call: ToolCall, signal?: AbortSignal): Promise<'allow' | 'deny' | undefined>;
  /** Role, roster, tasks and locks, to add to the context after compaction or a cleared conversation. */
  briefing(): string;
  /** For a helper process of this launch, such as a server. The hub ends it with the agent, and after a crash. */
  newTree(): Pick<ProcessTree, 'env' | 'track'>;
  /** Whether the person has typed something there and not submitted it. */
  readonly drafting: boolean;
  /** Aborts when this launch is over. Close watchers and sockets then. */
  readonly ended: AbortSignal;
}

/** The part of a terminal that an engine may use. */
export interface Screen {
  readonly pid: number;
  write(keys: string): void;
  /** The visible text. */
  screen(): Promise<string>;
  onTitle(listener: (title: string) => void): unknown;
  onOutput(listener: () => void): unknown;
}

/** One launch of a CLI in a terminal. */
export interface Driver extends Invocation {
  /** Called once the terminal is open. */
  attach?(terminal: Screen): void;
  /** Hears every hook of this launch. What it gives is the hook's answer, unless `Engine.guard` has one. */
  hook?(payload: unknown, signal: AbortSignal): unknown;
  /** The CLI has fetched the hub's MCP tools. */
  toolsListed?(): void;
  /** Hands text to the idle CLI through its own channel. False says there is none, and the hub types it instead. */
  deliver?(text: string): Promise<boolean>;
  /** How long after the person's Enter it may still seem idle. Mail handed over then would join their turn. */
  reportsBusyWithinMs?: number;
  /** A last look before the hub types. */
  atPrompt?(): Promise<boolean>;
  /** Nothing tells when it is at its prompt, so it is typed into only on the person's word. */
  blind?: boolean;
  /** Ends the running turn. Without it the hub presses Esc. */
  interrupt?(): unknown;
}

/** What one line of a headless run's output means. */
export interface HeadlessUpdate {
  /** For the run's log. */
  log?: string;
  conversation?: string;
  usage?: TokenUsage;
  /** The agent's last words. */
  result?: string;
  error?: string;
  /** Tools that the run was refused, each with its command or file where the engine tells. */
  denied?: { tool: string; subject?: string }[];
  rateLimited?: boolean;
}

export interface Headless extends Invocation {
  /** Written to its standard input, which is then closed. */
  stdin: string;
  parse(line: string): HeadlessUpdate | undefined;
}

/** All that is particular to one CLI. Each is the export `engine` of `engines/<name>/index.ts`. */
export interface Engine {
  name: EngineName;
  label: string;
  /** The CLI's name on PATH, the variable that overrides where it is, and how to get it. Without it, `command` runs. */
  program?: {
    name: string;
    override: string;
    install: string;
    /** The version that the tests pin. */
    tested: string;
    /** The arguments with which it answers the prompt on its standard input, and exits. */
    oneShot: string[];
  };
  /** The kinds of tool call that the hub can deny before they happen. */
  enforces: readonly ToolCall['kind'][];
  /** How the CLI's sign-in is paid for, where its files or variables tell. */
  billing?(env: Env, model?: string): Promise<Billing | undefined>;
  /** Prepares a launch in a terminal. An engine with no process has none. */
  start?(launch: Launch, host: Host, resume: Conversation | undefined): Promise<Driver>;
  /**
   * The incoming texts in the CLI's own record, searched before any resend. An engine without it cannot prove
   * delivery, so its mail is typed once and waits for an acknowledgement.
   */
  incoming?(conversation: Conversation, launch: Launch): Promise<string[]>;
  /** Answers a hook about a tool call, from a terminal or a run. Gives undefined for any other, and to allow. */
  guard?(payload: unknown, gate: ToolGate): Promise<unknown>;
  /** One shot of the CLI. The model is `launch.agent.model`. */
  headless?(launch: Launch, task: string): Promise<Headless>;
  /** The command that speaks the Agent Client Protocol for this CLI. Its first word may be `program.name`. */
  acp?: readonly string[];
}
