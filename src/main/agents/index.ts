import type { AgentState, AgentView } from '../../shared/api/agents';
import type { ToolCall } from '../../shared/tool-call';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Caller } from '../core/identity';
import { engineOf } from './engines';
import type { Engine } from './engines/engine';

/** A higher layer's say on tool calls. */
export interface ToolGuard {
  /** Gives the reason to deny the call. */
  check?(agent: string, call: ToolCall): string | undefined | Promise<string | undefined>;
  /** The call was allowed, and runs once this is done. */
  started?(agent: string, call: ToolCall): unknown;
  ended?(agent: string, call: ToolCall): unknown;
}

export interface Agents {
  list(): AgentView[];
  stateOf(name: string): AgentState;
  engineOf(name: string): Engine;
  /** Answers a CLI's hook. */
  hook(caller: Caller, payload: unknown, signal: AbortSignal): Promise<unknown>;
  onTool(guard: ToolGuard): void;
  /** Keeps back the mail of an agent, or of `all`, until the same key is given null. It is not stored. */
  hold(agent: string, key: string, reason: string | null): void;
  /** Whether Stop all is in force. */
  readonly halted: boolean;
}

export function createAgents({ config, commands, store }: Core, { bus }: { bus: Bus }): Agents {
  const guards: ToolGuard[] = [];
  const holds = new Map<string, string | null>();
  const list = (): AgentView[] =>
    config.agents.map(({ name, role, engine, model }) => ({
      name,
      role,
      engine,
      model: model ?? null,
      state: 'offline',
      pid: null,
      task: null,
      locks: [],
      mail: { waiting: bus.receipts.counts(name).stored, why: null, offered: false },
      problem: null,
    }));
  commands.read('agent.list', list);
  return {
    list,
    stateOf: () => 'offline',
    engineOf: (name) => engineOf(config.agent(name)),
    hook: async () => ({}),
    onTool: (guard) => void guards.push(guard),
    hold: (agent, key, reason) => void holds.set(`${agent}:${key}`, reason),
    get halted() {
      return store.meta.get<boolean>('halted') ?? false;
    },
  };
}
