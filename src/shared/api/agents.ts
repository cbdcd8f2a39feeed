import { z } from 'zod';
import { ENGINES, type EngineName } from '../config/agents';
import { nameField } from '../config/fields';
import { table } from '../text';
import type { ToolCall } from '../tool-call';
import { command, field, list, returns } from './define';

/** `offline` is a manual agent, or one that cannot be started. */
export type AgentState = 'starting' | 'idle' | 'working' | 'needs_you' | 'rate_limited' | 'exited' | 'offline';

/** What keeps an agent from working, for its tile to explain. */
export type AgentProblem =
  | { kind: 'not_installed'; program: string; install: string | null }
  | { kind: 'untrusted' }
  | { kind: 'exited'; detail: string; restartAt: number | null };

/** Why mail has not arrived: the agent's state, or one of these. */
export const MAIL_WAITS = {
  starting: 'it is starting',
  working: 'it is working',
  needs_you: 'it waits for the person',
  rate_limited: 'it is rate-limited',
  exited: 'it has exited',
  offline: 'it is not running',
  halted: 'Stop all is in force',
  held: 'held',
  manual: 'it has not read its inbox',
  draft: 'held, since the person has a draft in its terminal',
  offered: 'it has no `ready` pattern, so its mail is offered to the person',
  handed: 'handed over, not yet confirmed',
  typed: 'typed, not yet acknowledged',
} as const;
export type MailWait = keyof typeof MAIL_WAITS;

export interface AgentView {
  name: string;
  role: string;
  engine: EngineName;
  model: string | null;
  /** The kinds of tool call that the hub can deny this agent before they happen. */
  enforces: readonly ToolCall['kind'][];
  state: AgentState;
  pid: number | null;
  task: { id: string; title: string; percent: number } | null;
  locks: string[];
  /** Mail that has not reached the agent, and why it waits, as a code and in words. */
  mail: { waiting: number; wait: MailWait | null; why: string | null };
  problem: AgentProblem | null;
}

export function describeProblem(problem: AgentProblem): string {
  if (problem.kind === 'untrusted') return 'waits for `team trust`';
  return problem.kind === 'exited' ? problem.detail : `${problem.program} is not installed`;
}

const agent = field.name.describe('the agent');
const named = returns<{ agent: string }>();
const model = z.string().trim().min(1).optional().describe('the model');

export const agentsCommands = {
  'agent.list': command({
    help: 'List the agents and what each is doing',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<AgentView[]>(),
    cli: {
      name: 'agent list',
      print: (agents) =>
        table([
          ['NAME', 'ROLE', 'ENGINE', 'STATE', 'TASK', 'MAIL'],
          ...agents.map(({ name, role, engine, state, task, mail, problem }) => [
            name,
            role,
            engine,
            problem ? `${state}: ${describeProblem(problem)}` : state,
            task && `${task.id} ${task.percent}%`,
            mail.waiting > 0 ? `${mail.waiting} waiting: ${mail.why}` : '',
          ]),
        ]),
    },
    refreshOn: ['agent.', 'message.', 'task.', 'lock.', 'config.', 'team.'],
  }),
  'agent.add': command({
    help: 'Add an agent to team.yaml and start it',
    kind: 'write',
    callers: 'person',
    input: {
      agent: nameField.describe('its name'),
      role: nameField.describe('what it answers for'),
      engine: z.enum(ENGINES).describe('what runs it'),
      model,
      command: list(z.string()).optional().describe('the program and its arguments, for the command engine'),
      ready: z.string().optional().describe('a pattern that matches its prompt, for the command engine'),
    },
    output: named,
    cli: { name: 'agent add', args: ['agent'], print: ({ agent }) => `Added ${agent}.` },
  }),
  'agent.set': command({
    help: "Change an agent's model, engine or role, and restart it",
    kind: 'write',
    callers: 'person',
    input: {
      agent,
      model,
      engine: z.enum(ENGINES).optional().describe('what runs it'),
      role: nameField.optional().describe('what it answers for'),
    },
    output: named,
    cli: { name: 'agent set', args: ['agent'], print: ({ agent }) => `Changed ${agent}.` },
  }),
  'agent.remove': command({
    help: 'Stop an agent and take it out of team.yaml',
    kind: 'write',
    callers: 'person',
    input: { agent },
    output: named,
    cli: { name: 'agent remove', args: ['agent'], print: ({ agent }) => `Removed ${agent}.` },
  }),
  'agent.restart': command({
    help: 'Restart an agent in its own conversation',
    kind: 'write',
    callers: 'person',
    input: { agent, fresh: z.boolean().optional().describe('begin a new conversation') },
    output: named,
    cli: { name: 'agent restart', args: ['agent'], print: ({ agent }) => `Restarted ${agent}.` },
  }),
  'agent.deliver': command({
    help: "Type an agent's waiting mail into its terminal now",
    kind: 'write',
    callers: 'person',
    input: { agent },
    output: named,
    cli: { name: 'agent deliver', args: ['agent'], print: ({ agent }) => `Typed the waiting mail of ${agent}.` },
  }),
  'agent.connect': command({
    help: 'Print what to paste to connect a manual agent',
    kind: 'read',
    callers: 'person',
    input: { agent },
    output: returns<{ shell: string; mcp: string; prompt: string }>(),
    cli: {
      name: 'agent connect',
      args: ['agent'],
      print: ({ shell, mcp, prompt }) =>
        `In a shell:\n\n${shell}\n\nOr in an MCP client's settings:\n\n${mcp}\n\nThen tell the agent:\n\n${prompt}`,
    },
    refreshOn: ['config.'],
  }),
  'team.halt': command({
    help: 'Stop all: interrupt every turn, and hold mail, triggers, schedules and restarts',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ halted: boolean }>(),
    cli: { name: 'stop', print: () => 'Everything is stopped. `team resume` goes on.' },
  }),
  'team.resume': command({
    help: 'Go on after Stop all',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ halted: boolean }>(),
    cli: { name: 'resume', print: () => 'Resumed.' },
  }),
  'team.halted': command({
    help: 'Say whether Stop all is in force',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<{ halted: boolean }>(),
    refreshOn: ['team.'],
  }),
};

export interface TokenUsage {
  /** Names this figure for good, so that it is counted once however often it is reported. */
  key: string;
  model?: string;
  /** Input tokens that were not read from the cache. */
  input: number;
  output: number;
  cached: number;
  costUsd?: number;
  /** For a cost that comes by itself: how many of the tokens just reported it is for. */
  covers?: number;
}

export interface AgentsEvents {
  'agent.state_changed': { agent: string; state: AgentState };
  /** Its mail began or ceased to be held for a reason that its state does not show. */
  'agent.mail_held': { agent: string; why: string | null };
  /** `messages` are the ids that the turn took. A turn that the person typed has none. */
  'agent.turn_started': { agent: string; messages: string[] };
  /** `text` is its last words. `error` is set where the turn failed or was interrupted. */
  'agent.turn_ended': { agent: string; messages: string[]; text: string; error?: string };
  'agent.usage_reported': { agent: string; task?: string } & TokenUsage;
  'agent.rate_limited': { agent: string; until?: number };
  'team.halted': Record<never, never>;
  'team.resumed': Record<never, never>;
}
