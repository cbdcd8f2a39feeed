import type { TaskRecord } from '../../shared/task';
import type { Agents } from '../agents';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Tasks } from '../tasks';
import type { Ledger } from './ledger';

export interface Below {
  bus: Bus;
  tasks: Tasks;
  agents: Agents;
}

/** What every part of this feature works with. */
export interface Parts extends Core, Below {
  ledger: Ledger;
}

export type Owned = TaskRecord & { owner: string };

/** The tasks that a model works on, or is about to. A shell line costs no tokens, and nothing can stop a manual agent. */
export function underWay({ tasks, config }: Parts): Owned[] {
  const live = config.agents.flatMap(({ name, engine }) => (engine === 'manual' ? [] : name));
  return tasks.withModels(live) as Owned[];
}
