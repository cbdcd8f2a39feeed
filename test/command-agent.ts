import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { testHub } from './hub';
import { appRoot } from './repo';

const SOON = { timeout: 60_000, interval: 25 };

type Options = Parameters<typeof testHub>[0] & {
  mode?: 'deaf' | 'plain';
  ready?: string | null;
  /** More fields of A. */
  agent?: object;
  /** More agents like A, each with its own fields. */
  others?: Record<string, object>;
  /** More lines of team.yaml. */
  settings?: string;
};

/** A hub whose agent A is a real program with a prompt, in a real terminal. */
export async function commandAgent({ mode, ready = '^> $', agent, others, settings = '', ...options }: Options = {}) {
  const command = [process.execPath, join(appRoot, 'test', 'prompt-program.cjs'), '../typed.jsonl', mode ?? 'usual'];
  const A = { role: 'frontend', engine: 'command', command, ready: ready ?? undefined };
  const rows = Object.entries({ A: agent, ...others }).map(
    ([name, own]) => `  ${name}: ${JSON.stringify({ ...A, ...own })}\n`,
  );
  const team = `version: 1\nagents:\n  MAIN: { role: coordinator, engine: manual }\n${rows.join('')}${settings}\n`;
  const test = await testHub({ team, ...options });
  const record = join(test.repo.scratch, 'typed.jsonl');
  const view = () => test.hub.agents.list().find(({ name }) => name === 'A')!;
  return Object.assign(test, {
    view,
    reaches: (state: string) => expect.poll(() => view().state, SOON).toBe(state),
    /** What was submitted to the program, in order. */
    submitted: (): string[] =>
      existsSync(record)
        ? readFileSync(record, 'utf8')
            .split('\n')
            .slice(0, -1)
            .map((line) => JSON.parse(line))
        : [],
    say: async (text: string) => (await test.call('message.send', { to: ['A'], text })).id,
    press: (data: string) => test.hub.terminals.connect(() => {}).receive({ type: 'input', id: 'A', data }),
    needs: (kind: string) => test.hub.attention.list(kind),
  });
}
