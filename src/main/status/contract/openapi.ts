import type { Json } from '../../../shared/api/status';
import { messageOf } from '../../../shared/refusal';
import { oneLine } from '../../../shared/text';
import { isGroup, valueAt } from '../tree';
import type { Denial } from '../violations';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace'];

/** `/users/:id` and `/users/{userId}` are one path. */
const shapeOf = (path: string): string => path.replace(/(?<=\/)(:[^/]+|\{[^/{}]*\})/g, '{}').replace(/(?<=.)\/$/, '');

/** An OpenAPI document's operations, such as `GET /users`, or why it is no such document. */
export function readEndpoints(text: string): string[] | { problem: string } {
  let document: Json;
  try {
    document = JSON.parse(text);
  } catch (error) {
    return { problem: `is not JSON (${oneLine(messageOf(error))})` };
  }
  const paths = valueAt(document, ['paths']);
  if (!isGroup(paths)) return { problem: 'is not OpenAPI, since it has no "paths"' };
  return Object.entries(paths).flatMap(([path, item]) =>
    METHODS.filter((method) => valueAt(item, [method])).map((method) => `${method.toUpperCase()} ${path}`),
  );
}

/** Checks that each item, `GET /users` or just `/users`, is in the spec. */
export function endpointDenial(file: string, spec: string | undefined, items: Json | undefined): Denial | undefined {
  if (!Array.isArray(items) || items.length === 0) return undefined;
  const endpoints = spec === undefined ? { problem: 'is missing' } : readEndpoints(spec);
  const publish = `Describe it in .team/shared/${file} first.`;
  if ('problem' in endpoints) {
    return { kind: 'endpoint', detail: `No endpoint can be listed: ${file} ${endpoints.problem}.`, allowed: publish };
  }
  const keyOf = (endpoint: string): string => {
    const [, method = '', path = ''] = /^(?:(\w+)\s+)?(.*)$/s.exec(endpoint.trim()) ?? [];
    return `${method.toUpperCase()} ${shapeOf(path)}`;
  };
  const known = new Set(endpoints.map(keyOf).flatMap((key) => [key, key.slice(key.indexOf(' '))]));
  const unknown = items.find((item) => typeof item !== 'string' || !known.has(keyOf(item)));
  if (unknown === undefined) return undefined;
  return {
    kind: 'endpoint',
    detail: `${file} has no endpoint ${oneLine(JSON.stringify(unknown))}.`,
    allowed: `${publish} It has: ${oneLine(endpoints.join(', '), 400) || 'none'}.`,
  };
}
