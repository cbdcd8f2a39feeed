import type { Core } from '../core/core';
import { Cases } from './cases';
import { keepCheckpoints } from './checkpoints';
import { Claims } from './claims';
import { serveComments } from './comments';
import { takeDecisions } from './decisions';
import { followLocks } from './follow-locks';
import { settleIntrusions } from './intrusions';
import { keepWorktrees } from './keep-worktrees';
import { followManifests } from './manifests';
import type { Below, Parts } from './parts';
import { keepQueue } from './queue';
import { serveProof } from './serve-proof';
import { takeVerdicts } from './verdicts';

/** Higher features follow a task's way by its events. */
export interface Landing {
  /** Resolves when no task is being looked at, checked or committed. */
  idle(): Promise<void>;
}

/** Takes a reported task through checks and review to its commit. */
export function createLanding(core: Core, below: Below): Landing {
  const parts: Parts = { ...core, ...below, claims: new Claims(core.store), cases: new Cases(core.store) };
  const updateClaims = followLocks(parts);
  followManifests(parts);
  const checkpoint = keepCheckpoints(parts);
  const queue = keepQueue(parts, (task) => updateClaims().then(() => checkpoint(task)));
  settleIntrusions(parts, queue.resume);
  takeVerdicts(parts, queue.resume);
  takeDecisions(parts, queue.resume);
  serveComments(parts);
  serveProof(parts, queue);
  keepWorktrees(parts);
  const busy = (): Promise<unknown> | undefined => queue.turns.busy ?? parts.claims.turns.busy;
  return {
    async idle() {
      while (busy()) await busy();
    },
  };
}
