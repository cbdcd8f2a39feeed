export const tasksCommands = {};

export type TasksEvents = Record<never, never>;
