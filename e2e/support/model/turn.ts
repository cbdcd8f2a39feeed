import { randomBytes } from 'node:crypto';
import type { Action, Exchange, Reply, ToolUse } from './protocol';

/** What a script sees and can do. Each action resolves with the text that the CLI gave back, a denial included. */
export interface Turn {
  agent: string;
  /** All that came in since the model last spoke. */
  text: string;
  /** What came in later, between this turn's tool calls. */
  heard: string[];
  /** Calls one of Bullpen's MCP tools. */
  team(tool: string, input?: object): Promise<string>;
  /** Paths are relative to the agent's folder. */
  read(path: string): Promise<string>;
  write(path: string, content: string): Promise<string>;
  /** Replaces whole lines. */
  edit(path: string, from: string, to: string): Promise<string>;
  /** `escalate` asks Codex to leave its sandbox, which opens its permission dialog. */
  shell(command: string, options?: { escalate?: boolean }): Promise<string>;
  /** Calls a tool by the CLI's own name for it. */
  tool(name: string, input: object | string): Promise<string>;
  /** Never answers. Awaiting any other promise keeps the agent working until that settles. */
  hang(): Promise<never>;
  /** Answers with an HTTP error. If the CLI retries a turn's first request, the script runs again. */
  fail(status: number): Promise<never>;
}

/** Runs once for each turn. What it returns is the model's closing prose. */
export type Script = (turn: Turn) => unknown;

/** A request that waits for its answer. */
export interface Open {
  exchange: Exchange;
  answer(reply: Reply | { status: number }): void;
}

/** Hands a tool's result, and the request that brought it, to the turn that called the tool. */
export type Resume = ((result: string, heard: string[], open: Open) => void) & { failed?: boolean };

/** Plays one turn of a script across as many requests as it makes tool calls. */
export async function playTurn(
  script: Script,
  start: { agent: string; text: string; open: Open },
  waiting: Map<string, Resume>,
): Promise<void> {
  let { open } = start;
  let lastCall: string | undefined;
  const never = () => new Promise<never>(() => {});
  const use = (tool: ToolUse) =>
    new Promise<string>((resolve) => {
      const id = `call_${randomBytes(8).toString('hex')}`;
      lastCall = id;
      waiting.set(id, (result, heard, next) => {
        waiting.delete(id);
        turn.heard.push(...heard);
        open = next;
        resolve(result);
      });
      open.answer({ id, tool });
    });
  const act = async (action: Action) => {
    let result = '';
    for (const tool of open.exchange.toolsFor(action)) result = await use(tool);
    return result;
  };
  const turn: Turn = {
    agent: start.agent,
    text: start.text,
    heard: [],
    team: (tool, input = {}) => act({ kind: 'team', tool, input }),
    read: (path) => act({ kind: 'read', path }),
    write: (path, content) => act({ kind: 'write', path, content }),
    edit: (path, from, to) => act({ kind: 'edit', path, from, to }),
    shell: (command, { escalate = false } = {}) => act({ kind: 'shell', command, escalate }),
    tool: (name, input) => use({ name, input }),
    hang: never,
    fail(status) {
      const again: Resume = (_result, _heard, retry) => retry.answer({ status });
      if (lastCall) waiting.set(lastCall, Object.assign(again, { failed: true }));
      open.answer({ status });
      return never();
    },
  };
  let prose: unknown;
  try {
    prose = await script(turn);
  } finally {
    open.answer({ text: typeof prose === 'string' ? prose : 'OK.' });
  }
}
