import type { TokenUsage } from '../../../../shared/api/agents';
import type { Outcome } from './orders';
import type { ToolHook } from './tools';

export interface Spent {
  id: string;
  modelID?: string;
  cost?: number;
  tokens?: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
}

export interface Failure {
  name: string;
  data?: { message?: string; statusCode?: number };
}

/** What the plug-in posts: one of OpenCode's events, a tool call, or its readiness for an order. */
export interface Post extends ToolHook {
  result?: Outcome;
  properties?: {
    id?: string;
    sessionID?: string;
    requestID?: string;
    permission?: string;
    patterns?: string[];
    tool?: { callID: string };
    status?: { type: 'idle' | 'busy' | 'retry'; attempt?: number; message?: string; next?: number };
    info?: Spent & { role?: string; parentID?: string; time?: { completed?: number }; error?: Failure };
    part?: { messageID: string; text: string };
    error?: Failure;
  };
}

/** OpenCode reports a cost of 0 for a model whose price it does not know. */
export function usageOf({ id, modelID, cost, tokens }: Spent): TokenUsage | undefined {
  if (!tokens || tokens.input + tokens.output === 0) return undefined;
  const { input, output, reasoning, cache } = tokens;
  return {
    key: `opencode:${id}`,
    model: modelID,
    input: input + cache.write,
    cached: cache.read,
    output: output + reasoning,
    costUsd: cost || undefined,
  };
}

export const failureText = ({ name, data }: Failure): string => data?.message ?? name;
