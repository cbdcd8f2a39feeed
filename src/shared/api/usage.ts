export const usageCommands = {};

export type UsageEvents = Record<never, never>;
