import type { AgentState } from '../../shared/api/agents';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Git } from '../git';
import type { Locks } from '../locks';
import type { Tasks } from '../tasks';
import { Asks } from './asks';
import { followMail } from './follow-mail';
import { guardLoops } from './loop-guard';
import { Posts } from './posts';
import type { Room } from './room';
import { serveChat } from './serve-chat';

interface Below {
  bus: Bus;
  git: Git;
  locks: Locks;
  tasks: Tasks;
}

/** The group chat. A post asks agents by mail on the bus, and each ask ends in an answer or in a note of why not. */
export function createChat(core: Core, below: Below): void {
  const states = new Map<string, AgentState>();
  core.store.within('agent.state_changed', ({ data }) => void states.set(data.agent, data.state));
  const room: Room = { ...core, bus: below.bus, posts: new Posts(core), asks: new Asks(core.store), states };
  // An ask must know its mail before the guard can hold that mail, so the order matters.
  followMail(room);
  guardLoops(room, below);
  serveChat(room, below.tasks);
}
