import { randomUUID } from 'node:crypto';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk/unstable';
import { messageOf } from '../../../../shared/refusal';
import { INTERRUPTED, type Launch } from '../engine';
import { type Listener, Tools } from './tools';

const START_TIMEOUT_MS = 60_000;
const OUT_OF_QUOTA = /\b429\b|rate.?limit|usage limit|quota/i;

interface Options extends Listener {
  /** The session to load, where the agent can. */
  resume?: string;
  /** Hears a prompt once the agent has begun to answer it, and each one that a loaded session holds. */
  received?(text: string): void;
}

export interface Session {
  id: string;
  /** It goes on from an earlier session. */
  loaded: boolean;
  /** Plays one turn. How it ended is told to `hear`. */
  prompt(text: string): Promise<void>;
  cancel(): Promise<void>;
}

const pairs = (values: Record<string, string> = {}): { name: string; value: string }[] =>
  Object.entries(values).map(([name, value]) => ({ name, value }));

/** Every agent can start an MCP server as a program. Not all can reach one over HTTP. */
function serversOf({ mcpUrl, mcpServers, env }: Launch, http: boolean): acp.McpServer[] {
  const { TEAM_TOKEN = '', TEAM_PROJECT = '', PATH = '' } = env;
  const team = http
    ? { url: mcpUrl, headers: { Authorization: `Bearer ${TEAM_TOKEN}` } }
    : { command: ['team', 'mcp'], env: { TEAM_TOKEN, TEAM_PROJECT, PATH } };
  return Object.entries({ ...mcpServers, team }).map(([name, server]) =>
    'url' in server && server.url
      ? { type: 'http', name, url: server.url, headers: pairs(server.headers) }
      : { name, command: server.command?.[0] ?? '', args: server.command?.slice(1) ?? [], env: pairs(server.env) },
  );
}

/** Applies the agent's model and permission mode. One that cannot be applied is an error, not a silent default. */
async function configure(
  agent: acp.ClientContext,
  sessionId: string,
  offered: acp.LoadSessionResponse,
  launch: Launch,
): Promise<void> {
  const { model, permission_mode: modeId, engine } = launch.agent;
  // The modes of a CLI's adapter need not have the names of the CLI's own.
  if (modeId && (engine === 'acp' || offered.modes?.availableModes.some(({ id }) => id === modeId))) {
    await agent.request('session/set_mode', { sessionId, modeId });
  }
  if (!model) return;
  const option = offered.configOptions?.find(({ category }) => category === 'model');
  if (!option) throw new Error(`This ACP agent offers no choice of model, so it cannot use ${model}.`);
  await agent.request('session/set_config_option', { sessionId, configId: option.id, value: model });
}

/** Opens a session with an Agent Client Protocol agent that runs as a child process. */
export async function openSession(
  child: { stdin: Writable; stdout: Readable },
  launch: Launch,
  options: Options,
): Promise<Session> {
  const { hear, received, resume } = options;
  const tools = new Tools(launch.cwd, options);
  let turn: { unproved?: string; words: string; logged: number; work: Promise<unknown>[] } | undefined;
  const cost = { total: 0, counted: 0 };
  const prove = (): void => {
    if (turn?.unproved) received?.(turn.unproved);
    if (turn) turn.unproved = undefined;
  };
  const logWords = (end: number): void => {
    if (!turn || end <= turn.logged) return;
    hear({ log: turn.words.slice(turn.logged, end).trimEnd() });
    turn.logged = end;
  };
  const onUpdate = (update: acp.SessionUpdate): void => {
    const { sessionUpdate: type } = update;
    if (type === 'usage_update' && update.cost?.currency === 'USD') cost.total = update.cost.amount;
    if (type === 'user_message_chunk' && update.content.type === 'text' && !turn) received?.(update.content.text);
    if (!turn || !/^(agent_|tool_call)/.test(type)) return;
    prove();
    if (type === 'agent_message_chunk' && update.content.type === 'text') {
      turn.words += update.content.text;
      logWords(turn.words.lastIndexOf('\n') + 1);
    } else if (type === 'tool_call' || type === 'tool_call_update') {
      logWords(turn.words.length);
      Object.assign(turn, { words: '', logged: 0 });
      turn.work.push(Promise.allSettled([tools.update(update)]));
    }
  };
  const connection = acp
    .client({ name: 'bullpen' })
    .onRequest('session/request_permission', ({ params, signal }) => tools.decide(params, signal))
    .onNotification('session/update', ({ params }) => onUpdate(params.update))
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>));
  const { agent } = connection;

  const silent = new Error(`It did not answer as an Agent Client Protocol agent within ${START_TIMEOUT_MS / 1000} s.`);
  const timer = setTimeout(() => connection.close(silent), START_TIMEOUT_MS).unref();
  const { agentCapabilities: can } = await agent.request('initialize', { protocolVersion: acp.PROTOCOL_VERSION });
  const place = { cwd: launch.cwd, mcpServers: serversOf(launch, can?.mcpCapabilities?.http ?? false) };
  // An agent may have lost the session, and then a new one is all there is.
  const load = (sessionId: string): Promise<acp.NewSessionResponse | undefined> =>
    agent.request('session/load', { ...place, sessionId }).then(
      (offered) => ({ ...offered, sessionId }),
      () => undefined,
    );
  const loaded = resume && can?.loadSession ? await load(resume) : undefined;
  const offered: acp.NewSessionResponse = loaded ?? (await agent.request('session/new', place));
  const { sessionId } = offered;
  await configure(agent, sessionId, offered, launch);
  clearTimeout(timer);
  hear({ conversation: sessionId });

  const ask = async (text: string): Promise<void> => {
    const { stopReason, usage } = await agent.request('session/prompt', {
      sessionId,
      prompt: [{ type: 'text', text }],
    });
    if (stopReason !== 'cancelled') prove();
    logWords(turn?.words.length ?? 0);
    await Promise.all(turn?.work ?? []);
    const costUsd = cost.total > cost.counted ? cost.total - cost.counted : undefined;
    cost.counted = cost.total;
    const tokens = usage && {
      input: usage.inputTokens + (usage.cachedWriteTokens ?? 0),
      cached: usage.cachedReadTokens ?? 0,
      output: usage.outputTokens,
    };
    hear({
      usage: tokens ? { key: `acp:${randomUUID()}`, model: launch.agent.model, costUsd, ...tokens } : undefined,
      result: turn?.words.trim(),
      error:
        stopReason === 'end_turn'
          ? undefined
          : stopReason === 'cancelled'
            ? INTERRUPTED
            : `It stopped early: ${stopReason}.`,
    });
  };
  return {
    id: sessionId,
    loaded: Boolean(loaded),
    async prompt(text) {
      turn = { unproved: text, words: '', logged: 0, work: [] };
      await ask(text).catch((error: unknown) =>
        hear({ error: messageOf(error), rateLimited: OUT_OF_QUOTA.test(messageOf(error)) }),
      );
      turn = undefined;
    },
    cancel: () => agent.notify('session/cancel', { sessionId }),
  };
}
