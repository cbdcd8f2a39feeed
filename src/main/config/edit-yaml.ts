import { type Document, isNode, isScalar, parseDocument } from 'yaml';

export interface Change {
  path: (string | number)[];
  /** Undefined removes the setting. */
  value?: unknown;
}

const print = (document: Document): string[] => document.toString({ lineWidth: 0 }).split('\n');

/** A line without the spaces that carry no meaning to its place in the tree. */
const shapeOf = (line: string): string => line.replace(/(?<=\S)\s+/g, '');

function apply(document: Document, { path, value }: Change): void {
  if (value === undefined || value === null) {
    if (document.hasIn(path)) document.deleteIn(path);
    return;
  }
  const old = document.getIn(path, true);
  const node = document.createNode(value);
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  if (!isScalar(node)) Object.assign(node, { flow: (old as { flow?: boolean } | undefined)?.flow ?? isShort(value) });
  document.setIn(path, node);
}

function isShort(value: unknown): boolean {
  return JSON.stringify(value).length < 80;
}

/** Changes values in YAML that a person wrote. Comments stay, and so do the line ends and the spacing of other lines. */
export function editYaml(text: string, changes: readonly Change[]): string {
  const lines = text.split(/\r?\n/);
  const document = parseDocument(lines.join('\n'));
  const written = Map.groupBy(lines, shapeOf);
  const asWritten = new Map(print(document).map((line) => [line, written.get(shapeOf(line))]));
  for (const change of changes) apply(document, change);
  const restore = (line: string): string => {
    const [only, ...others] = new Set(asWritten.get(line));
    return only !== undefined && others.length === 0 ? only : line;
  };
  return print(document)
    .map(restore)
    .join(text.includes('\r\n') ? '\r\n' : '\n');
}
