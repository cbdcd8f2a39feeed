export const locksCommands = {};

export type LocksEvents = Record<never, never>;
