import type { Headless, Launch } from '../engine';
import { parseLine } from '../follow-lines';
import { subjectIn, type ToolInput } from '../tool-input';
import { type Failure, failureText, type Spent, usageOf } from './events';
import { configure } from './settings';

interface Event {
  type: string;
  sessionID: string;
  part?: Spent & { text?: string; tool?: string; state?: { input: ToolInput; output?: string; error?: string } };
  error?: Failure;
}

const REFUSED = /rejected permission|prevents you from using/;

export async function headless(launch: Launch, task: string): Promise<Headless> {
  return {
    file: launch.program,
    args: ['run', '--format', 'json'],
    env: await configure(launch, false),
    stdin: task,
    parse(line) {
      const { type, sessionID: conversation, part, error } = parseLine<Event>(line) ?? {};
      if (error) return { error: failureText(error), rateLimited: error.data?.statusCode === 429 };
      if (type === 'text') return { log: part?.text, result: part?.text };
      if (type === 'step_finish' && part) return { usage: usageOf({ modelID: launch.agent.model, ...part }) };
      if (!part?.tool || !part.state) return conversation ? { conversation } : undefined;
      const { input, output, error: refusal } = part.state;
      const log = `> ${part.tool} ${JSON.stringify(input)}\n${output ?? refusal}`;
      return {
        log,
        denied: REFUSED.test(refusal ?? '') ? [{ tool: part.tool, subject: subjectIn(input) }] : undefined,
      };
    },
  };
}
