import type { Core } from '../core/core';
import { followCards } from './cards';
import { followExecution } from './execution';
import { Features } from './features';
import { fencePlanning } from './fence';
import type { Below, Parts } from './parts';
import { gatherReviews } from './reviews';
import { serveWorkflow } from './serve-workflow';

/** The planning chain. The hub holds the order and checks each result; the agents do the thinking. */
export function createWorkflow(core: Core, below: Below): void {
  const parts: Parts = { ...core, ...below, features: new Features(core.store) };
  serveWorkflow(parts);
  followCards(parts);
  gatherReviews(parts);
  followExecution(parts);
  fencePlanning(parts);
}
