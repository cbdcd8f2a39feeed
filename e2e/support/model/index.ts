import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import { anthropic } from './anthropic';
import { gemini } from './gemini';
import type { Exchange, Item } from './protocol';
import { responses } from './responses';
import { type Open, playTurn, type Resume, type Script } from './turn';

export { USAGE } from './protocol';
export type { Script, Turn } from './turn';

/** The header in which each CLI is made to name its agent. */
export const AGENT_HEADER = 'x-team-agent';

export interface ModelRequest {
  agent: string;
  /** `Date.now()` on arrival. */
  at: number;
  model: string;
  system: string;
  /** Every incoming message of the conversation so far. Tool results are not among them. */
  incoming: string[];
  /** What is new since the model last spoke, tool results included. */
  text: string;
  body: any;
}

const PROTOCOLS: [RegExp, (body: any, path: string) => Exchange][] = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/:(streamG|g)enerateContent/, gemini],
];
const DECODERS: Record<string, (bytes: Buffer) => Buffer> = { gzip: gunzipSync, zstd: zstdDecompressSync };
/** How the CLIs report a tool call that the person broke off. */
const BROKEN_OFF = /interrupted|aborted|cancell?ed|doesn't want to proceed/i;

/** Without this Gemini CLI takes a 429 for a passing one, and retries for minutes. */
const DAILY_QUOTA = [{ '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId: 'PerDay' }] }];

const textsOf = (items: Item[], from?: Item['from']) =>
  items.flatMap((item) => ('text' in item && item.from === (from ?? item.from) ? [item.text] : []));

function send(response: ServerResponse, exchange: Exchange, reply: Parameters<Open['answer']>[0]): void {
  const json = { 'content-type': 'application/json' };
  if ('status' in reply) {
    const type = reply.status === 429 ? 'rate_limit_error' : 'api_error';
    const error = { type, code: reply.status, message: `Scripted ${reply.status}`, details: DAILY_QUOTA };
    response.writeHead(reply.status, { ...json, 'retry-after-ms': '1' }).end(JSON.stringify({ type: 'error', error }));
    return;
  }
  const answer = exchange.encode(reply);
  if (!Array.isArray(answer)) return void response.writeHead(200, json).end(JSON.stringify(answer));
  const events = answer.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
}

/** A model on loopback that follows one script for each agent. An agent with no script answers "OK.". */
export async function startModel(scripts: Record<string, Script> = {}) {
  const requests: ModelRequest[] = [];
  const waiting = new Map<string, Resume>();
  const singles = new Map<string, Script>();
  const failures: unknown[] = [];

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '';
    const read = PROTOCOLS.find(([pattern]) => pattern.test(path))?.[1];
    if (!read || request.method !== 'POST') return void response.writeHead(404).end('{}');
    // A CLI that is killed while it sends has asked for nothing.
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    const body = JSON.parse((DECODERS[request.headers['content-encoding'] ?? '']?.(bytes) ?? bytes).toString());
    const exchange = read(body, path);
    const open: Open = { exchange, answer: (reply) => send(response, exchange, reply) };
    if (exchange.aside) return open.answer({ text: exchange.aside });

    const agent = String(request.headers[AGENT_HEADER] ?? '');
    const { model, system, items } = exchange;
    const fresh = items.slice(items.findLastIndex((item) => item.from === 'model') + 1);
    const text = textsOf(fresh).join('\n');
    requests.push({ agent, at: Date.now(), model, system, incoming: textsOf(items, 'user'), text, body });

    const said = textsOf(fresh, 'user');
    const result = fresh.findLast((item) => item.from === 'tool');
    const resume = result && waiting.get(result.id);
    const isNewTurn = said.length > 0 && (resume?.failed || BROKEN_OFF.test(result?.text ?? ''));
    if (resume && !isNewTurn) return resume(result.text, said, open);
    const script = singles.get(agent) ?? scripts[agent] ?? scripts['*'] ?? (() => {});
    singles.delete(agent);
    await playTurn(script, { agent, text, open }, waiting);
  }

  const server = createServer((request, response) => serve(request, response).catch((error) => failures.push(error)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const requestsOf = (agent: string) => requests.filter((request) => request.agent === agent);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Every request of a conversation, oldest first. */
    requests,
    requestsOf,
    /** Sets an agent's script from its next turn on. `*` stands for any agent that has none. */
    script(agent: string, script: Script): void {
      scripts[agent] = script;
    },
    /** Plays this in place of the agent's script, for its next turn alone. */
    once: (agent: string, script: Script) => void singles.set(agent, script),
    /** How many incoming messages hold this text, in the last request that the agent made. */
    timesSeen: (agent: string, text: string) =>
      (requestsOf(agent).at(-1)?.incoming ?? []).filter((message) => message.includes(text)).length,
    /** Stops the server, and throws what any script threw, so that an `expect` in a script fails its test. */
    async close(): Promise<void> {
      server.close().closeAllConnections();
      if (failures.length) throw failures[0];
    },
  };
}

export type Model = Awaited<ReturnType<typeof startModel>>;
