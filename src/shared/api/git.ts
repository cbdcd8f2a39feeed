export const gitCommands = {};

export type GitEvents = Record<never, never>;
