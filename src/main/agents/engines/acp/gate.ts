import type { ToolCall } from '../../../../shared/tool-call';
import type { Launch, ToolGate } from '../engine';

interface Hook {
  starting?: ToolCall;
  ended?: ToolCall;
}

export async function guard(payload: unknown, gate: ToolGate): Promise<unknown> {
  const { starting, ended } = payload as Hook;
  if (ended) await gate.ended(ended);
  return { reason: starting && (await gate.starting(starting)) };
}

/** The protocol has no hooks, so the driver posts them for the agent, and its calls pass the gate as any other's do. */
export function remoteGate({ hook, env }: Launch): ToolGate {
  const post = async (payload: Hook): Promise<string | undefined> => {
    const headers = { authorization: `Bearer ${env.TEAM_TOKEN}` };
    const response = await fetch(hook.url, { method: 'POST', headers, body: JSON.stringify(payload) });
    const { reason, error } = (await response.json()) as { reason?: string; error?: { message: string } };
    return reason ?? error?.message;
  };
  return { starting: (starting) => post({ starting }), ended: async (ended) => void (await post({ ended })) };
}
