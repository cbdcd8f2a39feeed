import type { Core } from '../core/core';

export type Chat = Record<never, never>;

export function createChat(_core: Core, _below?: object): Chat {
  return {};
}
