export const workflowCommands = {};

export type WorkflowEvents = Record<never, never>;
