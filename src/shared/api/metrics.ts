export const metricsCommands = {};

export type MetricsEvents = Record<never, never>;
