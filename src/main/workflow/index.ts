import type { Core } from '../core/core';

export type Workflow = Record<never, never>;

export function createWorkflow(_core: Core, _below?: object): Workflow {
  return {};
}
