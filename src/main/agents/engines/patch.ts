import { resolve } from 'node:path';
import type { ToolCall } from '../../../shared/tool-call';

const FILE_LINE = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;

/** What a patch in the `apply_patch` format edits. The text afterwards is known only where it adds a single file. */
export function patchCall(tool: string, patch: string, cwd: string): ToolCall {
  const files = [...patch.matchAll(FILE_LINE)];
  const paths = files.map(([, , path = '']) => resolve(cwd, path.trim()));
  if (files.length !== 1 || files[0]?.[1] !== 'Add File')
    return { kind: 'edit', tool, paths, inPlace: files.every(([, verb]) => verb === 'Update File') };
  const added = patch.split(/\r?\n/).filter((line) => line.startsWith('+'));
  return { kind: 'edit', tool, paths, content: added.map((line) => `${line.slice(1)}\n`).join('') };
}
