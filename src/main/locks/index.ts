import type { Core } from '../core/core';

export type Locks = Record<never, never>;

export function createLocks(_core: Core, _below?: object): Locks {
  return {};
}
