import type { Headless, HeadlessUpdate, Launch } from '../engine';
import { parseLine } from '../follow-lines';
import { subjectIn, type ToolInput } from '../tool-input';
import { argumentsOf } from './arguments';
import { type ApiUsage, type Entry, textOf, tokensOf } from './transcript';

interface Line extends Entry {
  subtype?: string;
  session_id?: string;
  uuid?: string;
  error?: string;
  is_error?: boolean;
  result?: string;
  usage?: ApiUsage;
  modelUsage?: Record<string, unknown>;
  total_cost_usd?: number;
  permission_denials?: { tool_name: string; tool_input?: ToolInput }[];
}

function parse(text: string): HeadlessUpdate | undefined {
  const line = parseLine<Line>(text);
  if (!line) return { log: text };
  if (line.subtype === 'init') return { conversation: line.session_id };
  if (line.type === 'assistant') {
    const content = line.message?.content ?? '';
    const tools = typeof content === 'string' ? [] : content.flatMap(({ name }) => (name ? `→ ${name}` : []));
    return { log: [textOf(content), ...tools].filter(Boolean).join('\n'), rateLimited: line.error === 'rate_limit' };
  }
  if (line.type !== 'result') return undefined;
  const model = Object.keys(line.modelUsage ?? {})[0];
  return {
    ...(line.is_error ? { error: line.result ?? line.subtype } : { result: line.result }),
    denied: line.permission_denials?.map(({ tool_name, tool_input = {} }) => ({
      tool: tool_name,
      subject: subjectIn(tool_input),
    })),
    usage: { key: `claude:${line.uuid}`, model, costUsd: line.total_cost_usd, ...tokensOf(line.usage ?? {}) },
  };
}

export async function headless(launch: Launch, task: string): Promise<Headless> {
  const args = ['-p', '--output-format', 'stream-json', '--verbose', ...(await argumentsOf(launch))];
  return { file: launch.program, args, stdin: task, parse };
}
