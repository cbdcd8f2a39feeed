import type { TokenUsage } from '../../../../shared/api/agents';
import type { Conversation } from '../engine';
import { parseLine, readLines } from '../follow-lines';

type Content = string | { type: string; text?: string; name?: string }[];

export interface ApiUsage {
  input_tokens?: number;
  output_tokens?: number;
  cache_creation_input_tokens?: number;
  cache_read_input_tokens?: number;
}

/** A line of a transcript, or of headless output. */
export interface Entry {
  type?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  origin?: { kind?: string };
  message?: { id?: string; model?: string; content?: Content; stop_reason?: string | null; usage?: ApiUsage };
  attachment?: { type: string; prompt?: Content };
}

export function textOf(content: Content = ''): string {
  return typeof content === 'string' ? content : content.flatMap(({ text }) => text ?? []).join('\n');
}

/** What came in as a prompt, or in the middle of a turn. A line that only records the queue is lost on resume. */
export function incomingText({ type, isSidechain, message, attachment }: Entry): string {
  if (isSidechain) return '';
  if (type === 'user') return textOf(message?.content);
  return attachment?.type === 'queued_command' ? textOf(attachment.prompt) : '';
}

export function tokensOf(usage: ApiUsage): Pick<TokenUsage, 'input' | 'output' | 'cached'> {
  return {
    input: (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
    output: usage.output_tokens ?? 0,
    cached: usage.cache_read_input_tokens ?? 0,
  };
}

/** One reply takes a line for each of its blocks, and only a line with a stop reason has the final count. */
export function usageOf({ type, message }: Entry): TokenUsage | undefined {
  if (type !== 'assistant' || !message?.usage || !message.stop_reason || message.model === '<synthetic>')
    return undefined;
  return { key: `claude:${message.id}`, model: message.model, ...tokensOf(message.usage) };
}

export async function incoming({ record = '' }: Conversation): Promise<string[]> {
  const texts: string[] = [];
  await readLines(record, (line) => {
    const text = /"type":"(user|queued_command)"/.test(line) && incomingText(parseLine<Entry>(line) ?? {});
    if (text) texts.push(text);
  });
  return texts;
}
