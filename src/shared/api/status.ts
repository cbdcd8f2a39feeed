export const statusCommands = {};

export type StatusEvents = Record<never, never>;
