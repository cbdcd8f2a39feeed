import type { Bus } from '../bus';
import type { Git } from '../git';
import type { Locks } from '../locks';
import type { Status } from '../status';
import type { Tasks } from '../tasks';
import type { Terminals } from '../terminals';

/** The features that agents stand on. */
export interface Below {
  bus: Bus;
  locks: Locks;
  git: Git;
  terminals: Terminals;
  status: Status;
  tasks: Tasks;
}
