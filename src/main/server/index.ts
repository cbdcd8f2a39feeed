import type { Core } from '../core/core';

export async function serve(_core: Core, _features: object, _port?: number) {
  return { url: 'http://127.0.0.1:0', announce(): void {} };
}
