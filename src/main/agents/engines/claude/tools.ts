import type { ToolCall } from '../../../../shared/tool-call';
import type { ToolGate } from '../engine';
import { denyTool } from '../hook-answers';
import { callFrom, type ToolInput, withContent } from '../tool-input';

/** The fields of Claude Code's hooks that are used here. */
export interface Hook {
  hook_event_name?: string;
  session_id?: string;
  transcript_path?: string;
  agent_transcript_path?: string;
  cwd?: string;
  source?: string;
  prompt?: string;
  error?: string;
  last_assistant_message?: string;
  tool_name?: string;
  tool_input?: ToolInput;
}

const KINDS: Record<string, ToolCall['kind']> = {
  Write: 'edit',
  Edit: 'edit',
  MultiEdit: 'edit',
  NotebookEdit: 'edit',
  Read: 'read',
  Grep: 'read',
  Bash: 'shell',
  PowerShell: 'shell',
  Monitor: 'shell',
  WebFetch: 'network',
  WebSearch: 'network',
};

export function toolCallOf({ tool_name: tool = '', tool_input: input = {}, cwd = '' }: Hook): ToolCall {
  return callFrom(KINDS[tool] ?? 'other', tool, input, cwd);
}

export async function guard(payload: unknown, gate: ToolGate): Promise<unknown> {
  const hook = payload as Hook;
  if (hook.hook_event_name?.startsWith('PostToolUse')) return gate.ended(toolCallOf(hook));
  if (hook.hook_event_name !== 'PreToolUse') return undefined;
  const reason = await gate.starting(await withContent(toolCallOf(hook), hook.tool_input ?? {}));
  return reason === undefined ? undefined : denyTool(reason);
}
