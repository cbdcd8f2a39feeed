import type { AgentState } from '../../shared/api/agents';
import { tellsOfTurns } from '../../shared/config/team';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Asks } from './asks';
import type { Posts } from './posts';

/** What every part of the chat works on. */
export interface Room extends Core {
  bus: Bus;
  posts: Posts;
  asks: Asks;
  states: ReadonlyMap<string, AgentState>;
}

/** Whether the hub hears the agent's last words of a turn. Any other agent answers with `team chat`. */
export function speaksByTurns({ config }: Room, agent: string): boolean {
  return tellsOfTurns(config.findAgent(agent)?.engine);
}
