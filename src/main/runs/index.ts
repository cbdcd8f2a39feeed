import type { Core } from '../core/core';
import { expireOutput } from './expiry';
import { followTasks } from './follow-tasks';
import { keepRuns } from './keeper';
import { Ledger } from './ledger';
import type { Below, Parts } from './parts';
import { serveLogs } from './serve-logs';
import { serveRuns } from './serve-runs';

/** Binds each dispatched task to a conversation or a process, and closes the task when that ends. */
export function createRuns(core: Core, below: Below): void {
  const parts: Parts = { ...core, ...below, ledger: new Ledger(core, below) };
  followTasks(parts);
  keepRuns(parts);
  expireOutput(parts);
  serveRuns(parts);
  serveLogs(parts);
}
