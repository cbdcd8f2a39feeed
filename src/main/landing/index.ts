import type { Core } from '../core/core';

export type Landing = Record<never, never>;

export function createLanding(_core: Core, _below?: object): Landing {
  return {};
}
