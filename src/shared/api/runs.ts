export const runsCommands = {};

export type RunsEvents = Record<never, never>;
