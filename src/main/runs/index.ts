import type { Core } from '../core/core';

export type Runs = Record<never, never>;

export function createRuns(_core: Core, _below?: object): Runs {
  return {};
}
