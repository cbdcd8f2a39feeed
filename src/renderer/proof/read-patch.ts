import parse from 'parse-diff';
import { inert } from '../../shared/text';

export interface Row {
  kind: 'hunk' | 'note' | 'add' | 'del' | 'normal';
  text: string;
  before?: number;
  after?: number;
  /** The line of the new version that a comment here is about. For a removed line, the one that took its place. */
  anchor?: number;
}

export interface FileDiff {
  path: string;
  renamedFrom?: string;
  change: 'added' | 'deleted' | 'renamed' | 'modified';
  additions: number;
  deletions: number;
  rows: Row[];
}

function rowsOf({ content, changes, newStart }: parse.Chunk): Row[] {
  let next = Math.max(1, newStart);
  const rows = changes.map((change): Row => {
    const text = inert(change.content.slice(1).replace(/\r$/, ''));
    if (change.content.startsWith('\\')) return { kind: 'note', text };
    if (change.type === 'del') return { kind: 'del', text, before: change.ln, anchor: next };
    const after = next++;
    return { kind: change.type, text, before: change.type === 'normal' ? change.ln1 : undefined, after, anchor: after };
  });
  return [{ kind: 'hunk', text: content }, ...rows];
}

export function readPatch(patch: string): FileDiff[] {
  return parse(patch).map(({ from = '', to = '', new: added, deleted, additions, deletions, chunks }) => {
    const moved = from === to ? 'modified' : 'renamed';
    const change = added ? 'added' : deleted ? 'deleted' : moved;
    const renamedFrom = change === 'renamed' ? from : undefined;
    return { path: deleted ? from : to, renamedFrom, change, additions, deletions, rows: chunks.flatMap(rowsOf) };
  });
}
