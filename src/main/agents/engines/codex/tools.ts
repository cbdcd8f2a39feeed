import { resolve } from 'node:path';
import type { ToolCall } from '../../../../shared/tool-call';
import type { ToolGate } from '../engine';
import { denyTool } from '../hook-answers';
import { patchCall } from '../patch';

export interface Hook {
  hook_event_name: string;
  session_id: string;
  transcript_path?: string;
  cwd: string;
  /** Set where a sub-agent of Codex's own is acting. */
  agent_id?: string;
  source?: string;
  tool_name?: string;
  tool_use_id?: string;
  tool_input?: { command?: string; path?: string };
}

export function toolCallOf({ tool_name: tool = '', tool_input: input, cwd }: Hook): ToolCall {
  if (tool === 'apply_patch') return patchCall(tool, input?.command ?? '', cwd);
  if (tool === 'Bash') return { kind: 'shell', tool, paths: [], command: input?.command };
  if (tool === 'view_image' && input?.path) return { kind: 'read', tool, paths: [resolve(cwd, input.path)] };
  return { kind: 'other', tool, paths: [] };
}

export async function guard(payload: unknown, gate: ToolGate): Promise<unknown> {
  const hook = payload as Hook;
  if (hook.hook_event_name === 'PostToolUse') await gate.ended(toolCallOf(hook));
  const reason = hook.hook_event_name === 'PreToolUse' ? await gate.starting(toolCallOf(hook)) : undefined;
  return reason === undefined ? undefined : denyTool(reason);
}
