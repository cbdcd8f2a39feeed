import type { Core } from '../core/core';

export type Git = Record<never, never>;

export function createGit(_core: Core, _below?: object): Git {
  return {};
}
