import { isDeepStrictEqual } from 'node:util';
import type { Json, JsonObject } from '../../shared/api/status';
import { Refusal } from '../../shared/refusal';
import { checkDepth, checkKey, type FieldPath, formatPath, parsePath } from './field-path';

export interface Edit {
  path: FieldPath;
  /** Undefined removes the field. */
  value: Json | undefined;
}

export interface Difference extends Edit {
  before: Json | undefined;
}

export function editsOf(values: Record<string, unknown>): Edit[] {
  return Object.entries(values).map(([path, value]) => ({ path: parsePath(path), value: value as Json }));
}

export function isGroup(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses a value that is no JSON, nests too deep, or has a key that no path could name. */
export function checkValue(value: unknown, depth: number): asserts value is Json {
  checkDepth(depth);
  if (Array.isArray(value)) {
    for (const item of value) checkValue(item, depth + 1);
  } else if (isGroup(value)) {
    for (const [key, child] of Object.entries(value)) {
      checkKey(key);
      checkValue(child, depth + 1);
    }
  } else if (value !== null && typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value)) {
    throw new Refusal('invalid', `A status field needs a JSON value, and ${String(value)} is none.`);
  }
}

export function valueAt(tree: Json | undefined, path: FieldPath): Json | undefined {
  return path.reduce<Json | undefined>((node, key) => {
    const holds = Array.isArray(node) ? /^\d+$/.test(key) : isGroup(node) && Object.hasOwn(node, key);
    return holds ? (node as JsonObject)[key] : undefined;
  }, tree);
}

/** Changes the tree in place, making the groups that the path needs. */
export function put(tree: JsonObject, { path, value }: Edit): void {
  if (value === undefined && valueAt(tree, path) === undefined) return;
  let group = tree;
  for (const [depth, key] of path.slice(0, -1).entries()) {
    const child = valueAt(group, [key]) ?? {};
    if (!isGroup(child)) {
      const holder = formatPath(path.slice(0, depth + 1));
      throw new Refusal('invalid', `${holder} holds a value, not fields. Set ${holder} as a whole.`);
    }
    group[key] = child;
    group = child;
  }
  const key = path.at(-1) as string;
  if (value === undefined) delete group[key];
  else group[key] = structuredClone(value);
}

/** The fields that differ. A list is one field, and so is a group that goes or gives way to a plain value. */
export function differences(before: Json | undefined, value: Json | undefined, path: FieldPath = []): Difference[] {
  const isNewGroup = before === undefined && isGroup(value) && Object.keys(value).length > 0;
  if (!isNewGroup && !(isGroup(before) && isGroup(value))) {
    return isDeepStrictEqual(before, value) ? [] : [{ path, before, value }];
  }
  return Object.keys({ ...(before as JsonObject | undefined), ...(value as JsonObject) }).flatMap((key) =>
    differences(valueAt(before, [key]), valueAt(value, [key]), [...path, key]),
  );
}
