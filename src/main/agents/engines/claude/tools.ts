import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ToolCall } from '../../../../shared/tool-call';
import type { ToolGate } from '../engine';
import { denyTool } from '../hook-answers';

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
  tool_input?: Record<string, unknown>;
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

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export function toolCallOf({ tool_name: tool = '', tool_input: input = {}, cwd = '' }: Hook): ToolCall {
  const kind = KINDS[tool] ?? 'other';
  const path = textOf(input.file_path ?? input.notebook_path ?? input.path) ?? (tool === 'Grep' ? '.' : undefined);
  return {
    kind,
    tool,
    paths: path !== undefined && kind !== 'other' ? [resolve(cwd, path)] : [],
    command: kind === 'other' ? undefined : textOf(input.command ?? input.url ?? input.query),
  };
}

/** The file as this edit would leave it. */
async function contentAfter({ tool_name: tool, tool_input: input = {} }: Hook, path = ''): Promise<string | undefined> {
  if (tool === 'Write') return textOf(input.content);
  const [from, to] = [textOf(input.old_string), textOf(input.new_string)];
  if (tool !== 'Edit' || from === undefined || to === undefined) return undefined;
  // With nothing to replace, Edit creates the file.
  const before = await readFile(path, 'utf8').catch(() => '');
  return input.replace_all ? before.replaceAll(from, () => to) : before.replace(from, () => to);
}

export async function guard(payload: unknown, gate: ToolGate): Promise<unknown> {
  const hook = payload as Hook;
  if (hook.hook_event_name?.startsWith('PostToolUse')) return gate.ended(toolCallOf(hook));
  if (hook.hook_event_name !== 'PreToolUse') return undefined;
  const call = toolCallOf(hook);
  const reason = await gate.starting({ ...call, content: await contentAfter(hook, call.paths[0]) });
  return reason === undefined ? undefined : denyTool(reason);
}
