import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { z } from 'zod';
import type { CliPiece } from '../../shared/cli-output';
import type { Core } from '../core/core';
import type { Caller } from '../core/identity';
import { validate } from '../core/validate';
import { type App, bodyOf, callOf } from './app';
import { commandWordIn } from './cli/program';
import { runCommandLine } from './cli/run';
import type { createMcpEndpoint } from './mcp/http';
import { callTool } from './mcp/tools';

export interface Hooks {
  hook(caller: Caller, payload: unknown, signal?: AbortSignal): Promise<unknown>;
  toolsListed?(caller: Caller): void;
}

const commandLine = z.strictObject({ args: z.array(z.string()), cwd: z.string() });
const toolCall = z.strictObject({ name: z.string(), input: z.unknown(), cwd: z.string() });

/** The ways into a project's hub beside `/api`: `team`, MCP, the CLIs' hooks, and the counts that need no token. */
export function routeHub(app: App, { commands, identity, config, store }: Core, agents: Hooks): void {
  let mcp: Promise<ReturnType<typeof createMcpEndpoint>> | undefined;

  app.get('/status', (c) =>
    c.json({
      session: identity.session,
      epoch: identity.epoch,
      counts: { agents: config.agents.length, events: store.lastSeq },
    }),
  );

  app.post('/cli', async (c) => {
    const { args, cwd } = validate('cli', commandLine, await bodyOf(c));
    // What is no command of the API is for `team` to run in its own process.
    if (!commandWordIn(args)) return c.body(null, 204);
    const { outgoing } = c.env;
    const emit = (piece: CliPiece): void =>
      void outgoing[piece.exit === undefined ? 'write' : 'end'](`${JSON.stringify(piece)}\n`, 'utf8');
    await runCommandLine(commands, args, { ...callOf(identity, c), cwd }, emit);
    return RESPONSE_ALREADY_SENT;
  });

  app.all('/mcp', async (c) => {
    const { caller } = callOf(identity, c);
    const body = c.req.method === 'POST' ? await bodyOf(c) : undefined;
    mcp ??= import('./mcp/http').then((module) => module.createMcpEndpoint(commands));
    const response = await (await mcp)(c.req.raw, caller, body);
    if ((body as { method?: unknown } | undefined)?.method === 'tools/list') agents.toolsListed?.(caller);
    return response;
  });

  app.post('/tool', async (c) => {
    const call = callOf(identity, c);
    const { name, input, cwd } = validate('tool', toolCall, await bodyOf(c));
    return c.json(await callTool(commands, name, input, { ...call, cwd }));
  });

  app.post('/hook', async (c) => {
    const { caller, signal } = callOf(identity, c);
    return c.json((await agents.hook(caller, await bodyOf(c), signal)) as object);
  });
}
