import type { Core } from '../core/core';

export type Status = Record<never, never>;

export function createStatus(_core: Core, _below?: object): Status {
  return {};
}
