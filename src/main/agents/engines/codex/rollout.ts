import type { TokenUsage } from '../../../../shared/api/agents';
import { type Conversation, INTERRUPTED } from '../engine';
import { parseLine, readLines } from '../follow-lines';

export interface Tokens {
  input_tokens: number;
  cached_input_tokens: number;
  output_tokens: number;
}

interface Window {
  used_percent: number;
  resets_at?: number;
}

interface Line {
  type: string;
  payload?: {
    type?: string;
    role?: string;
    content?: { text?: string }[];
    turn_id?: string;
    last_agent_message?: string | null;
    error?: { message: string; codex_error_info?: unknown };
    response_id?: string;
    model?: string;
    usage?: Tokens;
    rate_limits?: { primary: Window | null; secondary: Window | null } | null;
  };
}

/** What a line of a rollout, the file in which Codex records a conversation, says. */
export type Entry =
  | { kind: 'started'; turn: string }
  | { kind: 'received'; text: string }
  | { kind: 'usage'; usage: TokenUsage }
  | { kind: 'quota'; resetsAt: number | undefined }
  | { kind: 'ended'; text?: string; error?: string; rateLimited?: boolean };

const OUT_OF_QUOTA = /(usage|spend|rate)_limit_exceeded|"http_status_code":429/;

/** Codex counts cached tokens among the input. */
export function usageOf(key: string, tokens: Tokens, model: string | undefined): TokenUsage {
  const cached = tokens.cached_input_tokens;
  return { key: `codex:${key}`, model, input: tokens.input_tokens - cached, cached, output: tokens.output_tokens };
}

export function entryOf(line: string): Entry | undefined {
  const { type, payload } = parseLine<Line>(line) ?? {};
  if (type === 'token_usage_record' && payload?.usage) {
    return { kind: 'usage', usage: usageOf(payload.response_id ?? '', payload.usage, payload.model) };
  }
  switch (payload?.type) {
    case 'task_started':
      return { kind: 'started', turn: payload.turn_id ?? '' };
    case 'message':
      if (payload.role !== 'user') return undefined;
      return { kind: 'received', text: payload.content?.map(({ text }) => text).join('\n') ?? '' };
    case 'token_count': {
      const windows = [payload.rate_limits?.secondary, payload.rate_limits?.primary];
      const seconds = windows.find((window) => window && window.used_percent >= 100)?.resets_at;
      return { kind: 'quota', resetsAt: seconds && seconds * 1000 };
    }
    case 'task_complete': {
      const rateLimited = OUT_OF_QUOTA.test(JSON.stringify(payload.error?.codex_error_info ?? ''));
      return { kind: 'ended', text: payload.last_agent_message ?? '', error: payload.error?.message, rateLimited };
    }
    case 'turn_aborted':
      return { kind: 'ended', error: INTERRUPTED };
    default:
      return undefined;
  }
}

export function readEntries(
  { record = '' }: Conversation,
  hear: (entry: Entry) => unknown,
  start = 0,
): Promise<number> {
  return readLines(record, (line) => [entryOf(line) ?? []].flat().forEach(hear), start);
}

export async function incoming(conversation: Conversation): Promise<string[]> {
  const texts: string[] = [];
  await readEntries(conversation, (entry) => entry.kind === 'received' && texts.push(entry.text));
  return texts;
}
