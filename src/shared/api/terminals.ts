export const terminalsCommands = {};

export type TerminalsEvents = Record<never, never>;
