import { Server, type Tool } from '@modelcontextprotocol/server';
import { version } from '../../../../package.json';
import { toWire } from '../../../shared/refusal';
import { listTools, type ToolResult } from './tools';

let tools: Tool[] | undefined;

/** Gemini CLI parses any JSON text into structured content, and then rejects the result unless that is an object. */
function wrapped(text: string): { result: unknown } | undefined {
  try {
    const result = JSON.parse(text);
    return result?.constructor === Object ? undefined : { result };
  } catch {
    return undefined;
  }
}

/** The MCP server behind both `/mcp` and `team mcp`. A refusal is the tool's result, so that the model reads it. */
export function createMcpServer(
  callTool: (name: string, input: unknown, signal: AbortSignal) => Promise<ToolResult>,
): Server {
  const server = new Server({ name: 'team', version }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => {
    tools ??= listTools();
    return { tools };
  });
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const { text, isError } = await callTool(params.name, params.arguments ?? {}, mcpReq.signal).catch(
      (error: unknown) => ({
        text: JSON.stringify({ error: toWire(error) }),
        isError: true,
      }),
    );
    return { content: [{ type: 'text', text }], isError, structuredContent: wrapped(text) };
  });
  return server;
}
