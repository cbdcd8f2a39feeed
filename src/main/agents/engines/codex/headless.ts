import type { Headless, HeadlessUpdate, Launch } from '../engine';
import { parseLine } from '../follow-lines';
import { type Tokens, usageOf } from './rollout';
import { configure } from './settings';

interface Item {
  type: string;
  status?: string;
  text?: string;
  command?: string;
  aggregated_output?: string;
  exit_code?: number | null;
  tool?: string;
  changes?: { path: string }[];
}

interface Event {
  type: string;
  thread_id?: string;
  item?: Item;
  usage?: Tokens;
  error?: { message: string };
}

function describe(item: Item): HeadlessUpdate | undefined {
  if (item.type === 'agent_message') return { log: item.text, result: item.text };
  const what = item.command ?? item.tool ?? item.changes?.map(({ path }) => `edit ${path}`).join(', ');
  if (!what) return undefined;
  const log = `> ${what}\n${item.aggregated_output ?? ''}`.trimEnd();
  // An edit or command that needed approval is reported as failed without having run.
  const refused = !item.tool && item.status !== 'completed' && typeof item.exit_code !== 'number';
  return { log, denied: refused ? [{ tool: what }] : undefined };
}

export async function headless(launch: Launch, task: string): Promise<Headless> {
  const { flags, env } = await configure(launch);
  let thread = '';
  return {
    file: launch.program,
    args: ['exec', '--json', ...flags, '-'],
    env,
    stdin: task,
    parse(line) {
      const event = parseLine<Event>(line);
      if (event?.thread_id) {
        thread = event.thread_id;
        return { conversation: thread };
      }
      if (event?.type === 'item.completed' && event.item) return describe(event.item);
      if (event?.usage) return { usage: usageOf(thread, event.usage, launch.agent.model) };
      const error = event?.type === 'turn.failed' ? event.error?.message : undefined;
      return error ? { error, rateLimited: /\b429\b|usage limit/i.test(error) } : undefined;
    },
  };
}
