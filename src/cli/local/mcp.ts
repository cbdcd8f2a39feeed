import type { Command } from 'commander';
import type { ToolResult } from '../../main/server/mcp/tools';
import type { Context } from '../context';

export function register(program: Command, context: Context): void {
  const callTool = (name: string, input: unknown): Promise<ToolResult> =>
    context.post('/tool', { name, input, cwd: process.cwd() }) as Promise<ToolResult>;

  program
    .command('mcp')
    .description("Serve the team's MCP tools over stdio, as the agent whose token is in TEAM_TOKEN")
    .action(async () => {
      const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
      const { createMcpServer } = await import('../../main/server/mcp/server');
      serveStdio(() => createMcpServer(callTool));
    });
}
