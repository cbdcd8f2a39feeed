export const agentsCommands = {};

export type AgentsEvents = Record<never, never>;
