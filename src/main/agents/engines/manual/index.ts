import type { Engine } from '../engine';

/** No process: someone joins through `team` or MCP, and pulls their mail. */
export const engine: Engine = { name: 'manual', label: 'Manual', enforces: [] };
