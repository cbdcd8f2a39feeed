export const usageCommands = {};

export interface UsageEvents {
  /** What was spent since the last such event, counted once. An unknown cost is null. */
  'usage.recorded': { agent: string; task: string | null; tokens: number; costUsd: number | null };
}
