import type { Measure } from '../config/usage';
import { MINUTE_MS } from '../days';
import { table } from '../text';
import { command, field, returns } from './define';

export type Billing = 'subscription' | 'api_key';

export interface Spent {
  turns: number;
  /** Time spent working. Waiting for the person is not part of it. */
  ms: number;
  /** The sum of `input`, `output` and `cached`. */
  tokens: number;
  input: number;
  output: number;
  cached: number;
  /** Null where no token has a price. */
  costUsd: number | null;
  /** Tokens that `costUsd` leaves out. */
  unpricedTokens: number;
}

/** A cap, with what the person has added to it, and how much of it is used. */
export interface CapUse {
  measure: Measure;
  used: number;
  limit: number;
}

/** What a day or a task has used. */
export interface UsageReport {
  total: Spent;
  agents: (Spent & { agent: string })[];
  caps: CapUse[];
}

export type Pause =
  { kind: 'quota'; until: number; text: string } | { kind: 'cap'; task: string | null; cap: CapUse; text: string };

export interface Account {
  agent: string;
  billing: Billing | null;
  pause: Pause | null;
}

const count = (value: number): string => Math.floor(value).toLocaleString('en');
const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;

export function amountOf(measure: Measure, value: number): string {
  return measure === 'usd' ? dollars(value) : `${count(value)} ${value === 1 ? measure.slice(0, -1) : measure}`;
}

function printReport({ total, agents, caps }: UsageReport): string {
  const rows = [...agents, { ...total, agent: 'total' }].map((row) => [
    row.agent,
    ...[row.turns, row.ms / MINUTE_MS, row.input, row.output, row.cached].map(count),
    row.costUsd === null ? 'unknown' : `${row.unpricedTokens > 0 ? 'at least ' : ''}${dollars(row.costUsd)}`,
  ]);
  const limits = caps.map(
    ({ measure, used, limit }) => `${amountOf(measure, limit)} (${Math.floor((100 * used) / limit)}% used)`,
  );
  const header = ['AGENT', 'TURNS', 'MINUTES', 'INPUT', 'OUTPUT', 'CACHED', 'COST'];
  return `${table([header, ...rows])}\n\nCaps: ${limits.join(', ') || 'none'}`;
}

export const usageCommands = {
  'usage.report': command({
    help: 'Show the turns, time, tokens and cost of today, or of one task',
    kind: 'read',
    callers: 'anyone',
    input: { task: field.task.optional().describe('the task; by default, all of today') },
    output: returns<UsageReport>(),
    cli: { name: 'usage show', print: printReport },
    refreshOn: ['usage.', 'agent.turn_ended', 'task.moved', 'config.'],
  }),
  'usage.accounts': command({
    help: 'Show how each agent is billed, and whether a cap or a quota has paused it',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<Account[]>(),
    cli: {
      name: 'usage accounts',
      print: (accounts) =>
        table([
          ['AGENT', 'BILLS', 'PAUSED'],
          ...accounts.map(({ agent, billing, pause }) => [
            agent,
            billing?.replace('api_key', 'API key') ?? 'unknown',
            pause?.text,
          ]),
        ]),
    },
    refreshOn: ['usage.pause', 'config.'],
  }),
  'usage.continue': command({
    help: 'Let a paused agent go on: try its quota now, or allow as much again as the cap that it reached',
    kind: 'write',
    callers: 'person',
    input: { agent: field.name.describe('the agent') },
    output: returns<{ agent: string }>(),
    cli: { name: 'usage continue', args: ['agent'], print: ({ agent }) => `${agent} goes on.` },
  }),
};

export interface UsageEvents {
  /** Raised once for each figure. `tokens` is input, output and cached together. `covers` earlier tokens now have a price. */
  'usage.recorded': {
    agent: string;
    task: string | null;
    model?: string;
    tokens: number;
    costUsd: number | null;
    covers?: number;
  };
  /** A cap or a quota began or ceased to pause an agent. */
  'usage.pause_changed': { agent: string; why: string | null };
}
