import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ToolCall } from '../../../shared/tool-call';

/** A tool's arguments as the model gave them. The CLIs differ in little but how they spell the names. */
export type ToolInput = Record<string, unknown>;

function textIn(input: ToolInput, ...names: string[]): string | undefined {
  return names.map((name) => input[name]).find((value) => typeof value === 'string');
}

export const subjectIn = (input: ToolInput): string | undefined =>
  textIn(input, 'command', 'url', 'file_path', 'filePath');

/** A search that names no folder reads the whole of `cwd`. */
export function callFrom(kind: ToolCall['kind'], tool: string, input: ToolInput, cwd: string): ToolCall {
  if (kind === 'other') return { kind, tool, paths: [] };
  if (kind === 'network') return { kind, tool, paths: [], command: textIn(input, 'url', 'query', 'prompt') };
  if (kind === 'shell') {
    const folder = cwd ? resolve(cwd, textIn(input, 'workdir', 'dir_path') ?? '') : undefined;
    return { kind, tool, paths: [], command: textIn(input, 'command'), cwd: folder };
  }
  const path = textIn(input, 'file_path', 'filePath', 'notebook_path', 'dir_path', 'path');
  return { kind, tool, paths: path === undefined && kind === 'edit' ? [] : [resolve(cwd, path ?? '.')] };
}

/** Adds the text that an edit would leave in its file, where that can be worked out. */
export async function withContent(call: ToolCall, input: ToolInput): Promise<ToolCall> {
  if (call.kind !== 'edit') return call;
  const [from, to] = [textIn(input, 'old_string', 'oldString'), textIn(input, 'new_string', 'newString')];
  if (from === undefined || to === undefined) return { ...call, content: textIn(input, 'content') };
  // With nothing to replace, an edit creates the file.
  const before = await readFile(call.paths[0] ?? '', 'utf8').catch(() => '');
  const everywhere = input.replace_all ?? input.replaceAll ?? input.allow_multiple;
  const content = everywhere ? before.replaceAll(from, () => to) : before.replace(from, () => to);
  return { ...call, content, inPlace: true };
}
