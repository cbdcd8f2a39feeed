import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { Refusal } from '../../shared/refusal';

export interface Change {
  path: (string | number)[];
  /** Undefined removes the setting. */
  value?: unknown;
  /** Moves the item of a list to this index, and leaves its value. */
  moveTo?: number;
}

const print = (document: Document): string[] => document.toString({ lineWidth: 0 }).split('\n');

/** A line without the spaces that carry no meaning to its place in the tree. */
const shapeOf = (line: string): string => line.replace(/(?<=\S)\s+/g, '');

/** An item takes its comments along, and blank lines keep their places. The parser gives the one above the first item to the list. */
function move(document: Document, path: Change['path'], to: number): void {
  const list = document.getIn(path.slice(0, -1), true);
  const item = document.getIn(path, true);
  if (!isSeq(list) || !isNode(item) || to >= list.items.length) {
    throw new Refusal('invalid', `${path.join('.')} is no item of a list that has an index ${to}.`);
  }
  const [first] = list.items;
  if (isNode(first) && list.commentBefore) {
    first.commentBefore = list.commentBefore;
    list.commentBefore = undefined;
  }
  const spaced = list.items.map((other) => isNode(other) && other.spaceBefore);
  list.items = list.items.filter((other) => other !== item).toSpliced(to, 0, item);
  for (const [index, other] of list.items.entries()) if (isNode(other)) other.spaceBefore = spaced[index];
}

const holds = (node: unknown, value: unknown): boolean => isNode(node) && isDeepStrictEqual(node.toJSON(), value);

/** The node for a value, made of the old one's parts wherever they stay, since comments hang on those. */
function nodeFor(document: Document, old: unknown, value: unknown): unknown {
  if (isScalar(old) && holds(old, value)) return old;
  if (isSeq(old) && Array.isArray(value)) {
    const spare = [...old.items];
    old.items = value.map((item) => {
      const index = spare.findIndex((node) => holds(node, item));
      return index < 0 ? nodeFor(document, undefined, item) : spare.splice(index, 1)[0];
    });
    return old;
  }
  if (isMap(old) && value && typeof value === 'object' && !Array.isArray(value)) {
    old.items = Object.entries(value).map(([key, item]) => {
      const pair = old.items.find((one) => String(one.key) === key) ?? document.createPair(key, null);
      return Object.assign(pair, { value: nodeFor(document, pair.value, item) });
    });
    return old;
  }
  const node = document.createNode(value);
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  return isScalar(node) ? node : Object.assign(node, { flow: isShort(value) });
}

function apply(document: Document, { path, value }: Change): void {
  if (value !== undefined && value !== null) document.setIn(path, nodeFor(document, document.getIn(path, true), value));
  else if (document.hasIn(path)) document.deleteIn(path);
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
  for (const change of changes) {
    if (change.moveTo === undefined) apply(document, change);
    else move(document, change.path, change.moveTo);
  }
  const restore = (line: string): string => {
    const [only, ...others] = new Set(asWritten.get(line));
    return only !== undefined && others.length === 0 ? only : line;
  };
  return print(document)
    .map(restore)
    .join(text.includes('\r\n') ? '\r\n' : '\n');
}
