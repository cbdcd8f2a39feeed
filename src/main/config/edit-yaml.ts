import { isDeepStrictEqual } from 'node:util';
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  visit,
} from 'yaml';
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

/** The node that holds what is written above the first item of a list or map. */
function firstOf(collection: unknown): Node | undefined {
  const item = isCollection(collection) && collection.items[0];
  return [isPair(item) ? item.key : item].find(isNode);
}

/**
 * The parser gives a list or map every comment between its key and its first item. This hands the key the one on its
 * line, and the item those right above it. What a blank line sets apart stays, as a heading.
 */
function handOutComments(document: Document, source: string): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isCollection(value) || value.flow || !value.commentBefore) return;
      const lines = value.commentBefore.split('\n');
      if (/^ *:[ \t]+#/.test(source.slice(key.range?.[1]))) key.comment = lines.shift();
      if (key.comment && lines[0] === '') {
        value.spaceBefore = true;
        lines.shift();
      }
      const first = firstOf(value);
      if (first && !first.commentBefore) first.commentBefore = lines.splice(lines.lastIndexOf('') + 1).join('\n');
      value.commentBefore = lines.join('\n');
    },
  });
}

/** An item takes its comments along, and blank lines keep their places. */
function move(document: Document, path: Change['path'], to: number): void {
  const list = document.getIn(path.slice(0, -1), true);
  const item = document.getIn(path, true);
  if (!isSeq(list) || !isNode(item) || to >= list.items.length) {
    throw new Refusal('invalid', `${path.join('.')} is no item of a list that has an index ${to}.`);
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

function remove(document: Document, path: Change['path']): void {
  const collection = document.getIn(path.slice(0, -1), true);
  const spaceBefore = firstOf(collection)?.spaceBefore;
  document.deleteIn(path);
  const first = firstOf(collection);
  if (first) first.spaceBefore = spaceBefore;
}

function apply(document: Document, { path, value }: Change): void {
  if (value !== undefined && value !== null) document.setIn(path, nodeFor(document, document.getIn(path, true), value));
  else if (document.hasIn(path)) remove(document, path);
}

function isShort(value: unknown): boolean {
  return JSON.stringify(value).length < 80;
}

/** Changes values in YAML that a person wrote. Comments stay, and so do the line ends and the spacing of other lines. */
export function editYaml(text: string, changes: readonly Change[]): string {
  const lines = text.split(/\r?\n/);
  const source = lines.join('\n');
  const document = parseDocument(source);
  handOutComments(document, source);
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
