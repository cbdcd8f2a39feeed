/** What a script asks for, in words that fit every CLI. */
export type Action =
  | { kind: 'team'; tool: string; input: object }
  | { kind: 'read'; path: string }
  | { kind: 'write'; path: string; content: string }
  | { kind: 'edit'; path: string; from: string; to: string }
  | { kind: 'shell'; command: string; escalate: boolean };

export interface ToolUse {
  name: string;
  input: object | string;
}

export type Reply = { text: string } | { id: string; tool: ToolUse };

/** One entry of a conversation. */
export type Item = { from: 'model' } | { from: 'user'; text: string } | { from: 'tool'; id: string; text: string };

/** One request, read out of its vendor's format. */
export interface Exchange {
  model: string;
  system: string;
  items: Item[];
  /** A request that is no part of the conversation, such as one for a title. Holds a fitting answer. */
  aside?: string;
  /** The CLI's own tool calls that carry out an action. The last one's result is the action's. */
  toolsFor(action: Action): ToolUse[];
  /** A list is sent as server-sent events, anything else as one JSON body. */
  encode(reply: Reply): object[] | object;
}

/** What every answer reports, so that a test can work out totals by hand. `input` leaves out `cached`. */
export const USAGE = { input: 100, cached: 40, output: 10 };

/** The name of Bullpen's MCP server, which each CLI puts before the name of a tool. */
export const SERVER = 'team';

/** The text of a string, or of a list of blocks. */
export function textOf(content: any): string {
  if (!Array.isArray(content)) return content ?? '';
  return content.map((block) => block.text ?? '').join('\n');
}
