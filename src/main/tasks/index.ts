import type { Core } from '../core/core';

export type Tasks = Record<never, never>;

export function createTasks(_core: Core, _below?: object): Tasks {
  return {};
}
