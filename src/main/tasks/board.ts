import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Locks } from '../locks';
import type { Status } from '../status';
import type { Records } from './records';

export interface Below {
  bus: Bus;
  locks: Locks;
  git: Git;
  status: Status;
}

/** What every part of this feature works with. */
export interface Board extends Core, Below {
  records: Records;
}
