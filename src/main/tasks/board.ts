import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Locks } from '../locks';
import type { Status } from '../status';
import type { Records } from './records';

export interface Below {
  bus: Bus;
  locks: Locks;
  status: Status;
}

/** What every part of this feature works with. */
export interface Board extends Core, Below {
  records: Records;
}
