import type { z } from 'zod';
import { type AgentsEvents, agentsCommands } from './agents';
import { type AttentionEvents, attentionCommands } from './attention';
import { type BusEvents, busCommands } from './bus';
import { type ChatEvents, chatCommands } from './chat';
import { type ConfigEvents, configCommands } from './config';
import { doctorCommands } from './doctor';
import { type GitEvents, gitCommands } from './git';
import { type HubEvents, hubCommands } from './hub';
import { type LandingEvents, landingCommands } from './landing';
import { type LobbyEvents, lobbyCommands } from './lobby';
import { type LocksEvents, locksCommands } from './locks';
import { type MetricsEvents, metricsCommands } from './metrics';
import { type RunsEvents, runsCommands } from './runs';
import { type StatusEvents, statusCommands } from './status';
import { type TasksEvents, tasksCommands } from './tasks';
import { type TerminalsEvents, terminalsCommands } from './terminals';
import { type UsageEvents, usageCommands } from './usage';
import { type WorkflowEvents, workflowCommands } from './workflow';

/** Every command. IPC, WebSocket, HTTP, MCP and `team` all derive from this one table. */
export const api = {
  ...hubCommands,
  ...configCommands,
  ...attentionCommands,
  ...busCommands,
  ...locksCommands,
  ...gitCommands,
  ...terminalsCommands,
  ...tasksCommands,
  ...statusCommands,
  ...agentsCommands,
  ...usageCommands,
  ...runsCommands,
  ...landingCommands,
  ...chatCommands,
  ...workflowCommands,
  ...metricsCommands,
  ...lobbyCommands,
  ...doctorCommands,
};

/** Every event's data, by type. The fields `task`, `agent` and `message` are indexed wherever they stand. */
export type Events = HubEvents &
  ConfigEvents &
  AttentionEvents &
  BusEvents &
  LocksEvents &
  GitEvents &
  TerminalsEvents &
  TasksEvents &
  StatusEvents &
  AgentsEvents &
  UsageEvents &
  RunsEvents &
  LandingEvents &
  ChatEvents &
  WorkflowEvents &
  MetricsEvents &
  LobbyEvents;

type Api = typeof api;
export type CommandName = keyof Api;
/** What a caller sends. */
export type Input<Name extends CommandName> = z.input<z.ZodObject<Api[Name]['input']>>;
/** What a handler gets, with defaults filled in. */
export type Parsed<Name extends CommandName> = z.output<z.ZodObject<Api[Name]['input']>>;
export type Output<Name extends CommandName> = Required<Api[Name]['output']>['output'];

export type EventType = keyof Events;
export type HubEvent<Type extends EventType = EventType> = {
  [T in Type]: {
    seq: number;
    at: number;
    type: T;
    /** An agent's name, `human` or `hub`. */
    actor: string;
    /** Set to `human` where the person acted as that agent. */
    via?: string;
    data: Events[T];
  };
}[Type];
