export const chatCommands = {};

export type ChatEvents = Record<never, never>;
