import { resolve } from 'node:path';
import type { ToolCall } from '../../../../shared/tool-call';
import type { ToolGate } from '../engine';
import { callFrom, type ToolInput, withContent } from '../tool-input';

/** The fields of Gemini CLI's hooks that are used here. */
export interface Hook {
  hook_event_name: string;
  session_id: string;
  transcript_path: string;
  cwd: string;
  source?: string;
  tool_name?: string;
  tool_input?: ToolInput;
  notification_type?: string;
  details?: { type: string; title: string; command?: string; filePath?: string; toolName?: string; urls?: string[] };
}

const KINDS: Record<string, ToolCall['kind']> = {
  write_file: 'edit',
  replace: 'edit',
  read_file: 'read',
  read_many_files: 'read',
  grep_search: 'read',
  run_shell_command: 'shell',
  web_fetch: 'network',
  google_web_search: 'network',
};

/** What a permission dialog asks about. */
export function requestOf({ details, cwd }: Hook): ToolCall {
  if (details?.filePath) return { kind: 'edit', tool: 'write_file', paths: [resolve(cwd, details.filePath)] };
  if (details?.type === 'exec')
    return { kind: 'shell', tool: 'run_shell_command', paths: [], command: details.command };
  if (details?.urls) return { kind: 'network', tool: 'web_fetch', paths: [], command: details.urls.join(' ') };
  return { kind: 'other', tool: details?.toolName ?? details?.title ?? '', paths: [] };
}

export async function guard(payload: unknown, gate: ToolGate): Promise<unknown> {
  const { hook_event_name: event, tool_name: tool = '', tool_input: input = {}, cwd = '' } = payload as Hook;
  const call = callFrom(KINDS[tool] ?? 'other', tool, input, cwd);
  if (event === 'AfterTool') await gate.ended(call);
  const reason = event === 'BeforeTool' ? await gate.starting(await withContent(call, input)) : undefined;
  return reason === undefined ? undefined : { decision: 'deny', reason };
}
