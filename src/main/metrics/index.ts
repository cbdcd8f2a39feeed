import type { Core } from '../core/core';

export type Metrics = Record<never, never>;

export function createMetrics(_core: Core): Metrics {
  return {};
}
