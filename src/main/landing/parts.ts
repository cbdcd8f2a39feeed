import type { Agents } from '../agents';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Locks } from '../locks';
import type { Status } from '../status';
import type { Tasks } from '../tasks';
import type { Cases } from './cases';
import type { Claims } from './claims';

export interface Below {
  bus: Bus;
  locks: Locks;
  git: Git;
  status: Status;
  tasks: Tasks;
  agents: Agents;
}

/** What every file of this feature works with. */
export interface Parts extends Core, Below {
  claims: Claims;
  cases: Cases;
}
