import { json } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { ToolResult } from '../../main/server/mcp/tools';
import { Refusal, type WireError } from '../../shared/refusal';
import type { Context } from '../context';
import { noHub, post } from '../hub-client';

export function register(program: Command, context: Context): void {
  /** The hub is looked up for each call, so this server outlives a restart. */
  const callTool = async (name: string, input: unknown): Promise<ToolResult> => {
    const body = JSON.stringify({ name, input, cwd: process.cwd() });
    const response = await post(context.hub(), '/tool', body).catch(() => Promise.reject(noHub()));
    const answer = (await json(response)) as ToolResult | { error: WireError };
    if ('error' in answer) throw new Refusal(answer.error.code, answer.error.message);
    return answer;
  };

  program
    .command('mcp')
    .description("Serve the team's MCP tools over stdio, as the agent whose token is in TEAM_TOKEN")
    .action(async () => {
      const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
      const { createMcpServer } = await import('../../main/server/mcp/server');
      serveStdio(() => createMcpServer(callTool));
    });
}
