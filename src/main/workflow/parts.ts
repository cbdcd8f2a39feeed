import type { Agents } from '../agents';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Locks } from '../locks';
import type { Tasks } from '../tasks';
import type { Features } from './features';

export interface Below {
  bus: Bus;
  locks: Locks;
  git: Git;
  tasks: Tasks;
  agents: Agents;
}

export interface Parts extends Core, Below {
  features: Features;
}
