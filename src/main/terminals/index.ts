import type { Core } from '../core/core';

export type Terminals = Record<never, never>;

export function createTerminals(_core: Core, _below?: object): Terminals {
  return {};
}
