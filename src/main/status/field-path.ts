import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';

/** A field's keys from the top of the status down. The empty path is the whole status. */
export type FieldPath = readonly string[];

export const MAX_DEPTH = 16;
const MAX_KEY_CHARS = 256;
/** In JavaScript these names reach an object's prototype, here and in whatever reads status.json. */
const UNSAFE_KEYS = ['__proto__', 'constructor', 'prototype'];

export function checkKey(key: string): void {
  if (key.length > MAX_KEY_CHARS) {
    throw new Refusal('too_large', `A field name has ${key.length} characters; the limit is ${MAX_KEY_CHARS}.`);
  }
  if (key === '' || UNSAFE_KEYS.includes(key) || !key.isWellFormed() || /\p{Cc}/u.test(key)) {
    throw new Refusal('invalid', `${JSON.stringify(key)} cannot be a field name. Write a path such as backend.ready.`);
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Refusal('too_large', `The status may nest ${MAX_DEPTH} levels deep, and no more.`);
}

/** Dots part the keys, and a backslash makes the next character plain. A leading dot, as in jq, means nothing. */
export function parsePath(text: string): FieldPath {
  const body = text.replace(/^\./, '');
  if (body === '') return [];
  const keys = [''];
  for (const [token, escaped] of body.matchAll(/\\(.?)|\.|[^\\.]+/gsu)) {
    if (escaped === '') throw new Refusal('invalid', `The path "${oneLine(text)}" ends in a backslash.`);
    if (token === '.') checkDepth(keys.push(''));
    else keys[keys.length - 1] += escaped ?? token;
  }
  keys.forEach(checkKey);
  return keys;
}

export function formatPath(path: FieldPath): string {
  return path.map((key) => key.replace(/[\\.]/g, '\\$&')).join('.');
}

/** A contract's pattern names a field and all below it. `backend.*` is `backend`, and `*` is everything. */
export function parsePattern(text: string): FieldPath {
  const path = parsePath(text);
  const field = path.at(-1) === '*' ? path.slice(0, -1) : path;
  if (path.length === 0 || field.some((key) => key.includes('*'))) {
    throw new Refusal('invalid', `"${oneLine(text)}" is no field pattern. Write a path, which may end in ".*".`);
  }
  return field;
}

/** Whether `inner` is `outer` or lies below it. */
export function contains(outer: FieldPath, inner: FieldPath): boolean {
  return outer.length <= inner.length && outer.every((key, depth) => key === inner[depth]);
}

/** Whether a change of one is also a change of the other. */
export function related(a: FieldPath, b: FieldPath): boolean {
  return contains(a, b) || contains(b, a);
}

/** The path and each group above it, as text, the topmost first. */
export function lineage(path: FieldPath): string[] {
  return path.map((_, depth) => formatPath(path.slice(0, depth + 1)));
}
