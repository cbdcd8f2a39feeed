import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Dispatcher } from '../../core/commands';
import type { Caller } from '../../core/identity';
import { createMcpServer } from './server';
import { callTool } from './tools';

/** Answers MCP requests with no session of its own, so a client carries on across a restart of the hub. */
export function createMcpEndpoint(
  dispatcher: Dispatcher,
): (request: Request, caller: Caller, body: unknown) => Promise<Response> {
  const handler = createMcpHandler(({ authInfo }) =>
    createMcpServer((name, input, signal) =>
      callTool(dispatcher, name, input, { caller: authInfo?.extra?.caller as Caller, signal }),
    ),
  );
  return (request, caller, parsedBody) =>
    handler.fetch(request, {
      parsedBody,
      authInfo: { token: '', clientId: caller.name, scopes: [], extra: { caller } },
    });
}
