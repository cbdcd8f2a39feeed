import { resolve } from 'node:path';
import type { RequestPermissionRequest, RequestPermissionResponse, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { oneLine } from '../../../../shared/text';
import type { ToolCall } from '../../../../shared/tool-call';
import type { HeadlessUpdate, ToolGate } from '../engine';

const KINDS: Record<string, ToolCall['kind']> = {
  edit: 'edit',
  delete: 'edit',
  move: 'edit',
  read: 'read',
  search: 'read',
  execute: 'shell',
  fetch: 'network',
};
/** How the agents spell a tool of the MCP server `team`. */
const TEAM_TOOL = /^(mcp__team__|mcp_team_|mcp\.team\.|team_)\w+$|^\w+ \(team MCP Server\)$/;

export interface Listener {
  hear(update: HeadlessUpdate): void;
  gate: ToolGate;
  /** Puts a request in Needs you. `withdrawn` aborts if the agent no longer wants the answer. */
  ask(call: ToolCall, withdrawn: AbortSignal): Promise<'allow' | 'deny' | undefined>;
}

function toolCallOf({ kind: its, name, title, locations, content, rawInput }: ToolCallUpdate, cwd: string): ToolCall {
  const kind = KINDS[its ?? ''] ?? 'other';
  const tool = name ?? (kind === 'other' ? title : its) ?? 'a tool';
  if (kind === 'shell' || kind === 'network') {
    const { command, url } = (rawInput ?? {}) as { command?: string | string[]; url?: string };
    return { kind, tool, paths: [], command: [command ?? url ?? title].flat().join(' ') };
  }
  const diffs = content?.filter((part) => part.type === 'diff') ?? [];
  const paths = new Set([...(locations ?? []), ...diffs].map(({ path }) => resolve(cwd, path)));
  const [only] = diffs;
  return { kind, tool, paths: [...paths], content: diffs.length === 1 && !only?.oldText ? only?.newText : undefined };
}

/** The hub has a say only on the calls that the agent asks permission for. Of the others it learns afterwards. */
export class Tools {
  private readonly calls = new Map<string, ToolCallUpdate & { asked?: boolean }>();

  constructor(
    private readonly cwd: string,
    private readonly listener: Listener,
  ) {}

  async update(update: ToolCallUpdate): Promise<void> {
    const { hear, gate } = this.listener;
    const known = this.merge(update);
    if (known.status !== 'completed' && known.status !== 'failed') return;
    this.calls.delete(known.toolCallId);
    const said = known.content?.flatMap((part) =>
      'content' in part && 'text' in part.content ? part.content.text : [],
    );
    hear({
      log: `> ${known.title}${known.status === 'failed' ? ` failed: ${oneLine(said?.join(' ') ?? '', 500)}` : ''}`,
    });
    const call = toolCallOf(known, this.cwd);
    // This locks what it edited, so that its task commits the file.
    if (!known.asked && call.kind === 'edit' && known.status === 'completed')
      await gate.starting({ ...call, late: true });
    await gate.ended(call);
  }

  async decide(
    { toolCall, options }: RequestPermissionRequest,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const { hear, gate, ask } = this.listener;
    const call = toolCallOf(this.merge({ ...toolCall, asked: true }), this.cwd);
    const isOurs = call.kind === 'other' && TEAM_TOOL.test(call.tool);
    const reason = await gate.starting(call);
    const answer = reason ? 'deny' : isOurs ? 'allow' : await ask(call, signal);
    if (answer === 'deny')
      hear({ log: reason ?? `The person denied ${call.tool}.`, denied: [{ tool: call.tool, subject: call.command }] });
    const option = options.find(({ kind }) => kind === (answer === 'allow' ? 'allow_once' : 'reject_once'));
    return {
      outcome: answer && option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
    };
  }

  /** An update holds only what has changed. */
  private merge(update: ToolCallUpdate & { asked?: boolean }): ToolCallUpdate & { asked?: boolean } {
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const known = { ...this.calls.get(update.toolCallId), ...Object.fromEntries(given), toolCallId: update.toolCallId };
    this.calls.set(known.toolCallId, known);
    return known;
  }
}
