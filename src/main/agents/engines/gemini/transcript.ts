import type { Conversation, Host } from '../engine';
import { parseLine, readLines } from '../follow-lines';

interface Line {
  id?: string;
  type?: string;
  content?: string | { text?: string }[];
  model?: string;
  tokens?: { input: number; output: number; cached: number; thoughts: number };
  $rewindTo?: string;
  $patch?: { removeIds?: string[] };
}

const textOf = (content: Line['content']): string =>
  Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : (content ?? '');

/**
 * Reads Gemini CLI's record of a conversation. After Esc or an API error it takes back a message that the model had
 * not begun to answer, so a message counts as received only once an answer follows it.
 */
export class Transcript {
  readonly unanswered = new Map<string, string>();
  /** The model's last words, or the error, since the last incoming message. */
  outcome: { text?: string; error?: string } = {};
  /** Earlier turns were dropped, as by compression. */
  shortened = false;
  private readonly answered = new Set<string>();

  constructor(private readonly host: Pick<Host, 'received' | 'usage'>) {}

  hear(text: string): void {
    const { id = '', type, content, model, tokens, $rewindTo, $patch } = parseLine<Line>(text) ?? {};
    for (const gone of $patch?.removeIds ?? ($rewindTo ? [$rewindTo] : [])) {
      this.unanswered.delete(gone);
      if (this.answered.has(gone)) this.shortened = true;
    }
    if (type === 'user' && textOf(content)) {
      this.unanswered.set(id, textOf(content));
      this.outcome = {};
    }
    if (type === 'error') this.outcome = { error: textOf(content) };
    if (type !== 'gemini') return;
    this.outcome = { text: textOf(content) };
    for (const [id, text] of this.unanswered) {
      this.answered.add(id);
      this.host.received(text);
    }
    this.unanswered.clear();
    if (!tokens) return;
    const { input, cached, output, thoughts } = tokens;
    this.host.usage({ key: `gemini:${id}`, model, input: input - cached, cached, output: output + thoughts });
  }
}

/** A message that a crash left unanswered is still there when the conversation resumes. */
export async function incoming({ record }: Conversation): Promise<string[]> {
  const texts: string[] = [];
  const transcript = new Transcript({ received: (text) => texts.push(text), usage: () => undefined });
  await readLines(record ?? '', (line) => transcript.hear(line));
  return [...texts, ...transcript.unanswered.values()];
}
