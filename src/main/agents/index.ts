import type { Core } from '../core/core';

export type Agents = Record<never, never>;

export function createAgents(_core: Core, _below?: object): Agents {
  return {};
}
