import type { ToolCall } from '../../../../shared/tool-call';
import type { ToolGate } from '../engine';
import { patchCall } from '../patch';
import { callFrom, type ToolInput, withContent } from '../tool-input';

export interface ToolHook {
  type: string;
  cwd: string;
  tool?: string;
  callID?: string;
  args?: ToolInput;
}

const KINDS: Record<string, ToolCall['kind']> = {
  write: 'edit',
  edit: 'edit',
  read: 'read',
  grep: 'read',
  bash: 'shell',
  webfetch: 'network',
  websearch: 'network',
};

export function toolCallOf({ tool = '', args = {}, cwd }: ToolHook): ToolCall {
  if (tool === 'apply_patch') return patchCall(tool, String(args.patchText), cwd);
  return callFrom(KINDS[tool] ?? 'other', tool, args, cwd);
}

export async function guard(payload: unknown, gate: ToolGate): Promise<unknown> {
  const hook = payload as ToolHook;
  if (hook.type === 'tool.after') await gate.ended(toolCallOf(hook));
  if (hook.type !== 'tool.before') return undefined;
  const call = toolCallOf(hook);
  const deny = await gate.starting(call.content ? call : await withContent(call, hook.args ?? {}));
  return deny === undefined ? undefined : { deny };
}
