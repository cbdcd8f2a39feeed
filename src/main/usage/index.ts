import type { Core } from '../core/core';

export type Usage = Record<never, never>;

export function createUsage(_core: Core, _below?: object): Usage {
  return {};
}
