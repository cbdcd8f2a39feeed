import type { Core } from '../core/core';
import { Cases } from './cases';
import { Claims } from './claims';
import { serveComments } from './comments';
import { takeDecisions } from './decisions';
import { followLocks } from './follow-locks';
import { keepWorktrees } from './keep-worktrees';
import type { Below, Parts } from './parts';
import { keepQueue } from './queue';
import { serveProof } from './serve-proof';
import { takeVerdicts } from './verdicts';

/** Takes a reported task through checks and review to its commit. Higher features follow it by its events. */
export function createLanding(core: Core, below: Below): void {
  const parts: Parts = { ...core, ...below, claims: new Claims(core.store), cases: new Cases(core.store) };
  const updateClaims = followLocks(parts);
  const queue = keepQueue(parts, updateClaims);
  takeVerdicts(parts, queue.resume);
  takeDecisions(parts, queue.resume);
  serveComments(parts);
  serveProof(parts, queue);
  keepWorktrees(parts);
}
