import type { Headless, HeadlessUpdate, Launch } from '../engine';
import { parseLine } from '../follow-lines';
import { prepareHome } from './home';

interface Event {
  type: string;
  session_id?: string;
  role?: string;
  content?: string;
  tool_name?: string;
  tool_id?: string;
  parameters?: object;
  error?: { type: string; message: string };
  stats?: { input: number; output_tokens: number; cached: number };
}

/** With nobody to ask, a tool that needs approval is left out, and a call to it fails in one of these ways. */
const REFUSED = /tool_not_registered|policy_violation/;

export function flagsOf({ agent }: Launch): string[] {
  return [
    ...(agent.model ? ['--model', agent.model] : []),
    ...(agent.permission_mode ? ['--approval-mode', agent.permission_mode] : []),
    ...(agent.sandbox ? [`--sandbox=${agent.sandbox}`] : []),
  ];
}

export async function headless(launch: Launch, task: string): Promise<Headless> {
  let session = '';
  let words = '';
  const finish = ({ stats, error }: Event): HeadlessUpdate => ({
    log: words,
    result: words,
    error: error?.message,
    rateLimited: /quota|\b429\b/i.test(error?.message ?? ''),
    usage: stats && {
      key: `gemini:${session}`,
      model: launch.agent.model,
      input: stats.input,
      cached: stats.cached,
      output: stats.output_tokens,
    },
  });
  return {
    file: launch.program,
    args: ['--output-format', 'stream-json', ...flagsOf(launch)],
    env: await prepareHome(launch),
    stdin: task,
    parse(line) {
      const event = parseLine<Event>(line);
      if (event?.type === 'result') return finish(event);
      if (event?.role === 'assistant') words += event.content;
      if (event?.session_id) {
        session = event.session_id;
        return { conversation: session };
      }
      if (event?.type === 'tool_use') {
        const log = `${words}\n> ${event.tool_name} ${JSON.stringify(event.parameters)}`.trim();
        words = '';
        return { log };
      }
      if (!event?.error) return undefined;
      const tool = event.tool_id?.split('__')[0] ?? '';
      return { log: event.error.message, denied: REFUSED.test(event.error.type) ? [{ tool }] : undefined };
    },
  };
}
