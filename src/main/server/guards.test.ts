import { request } from 'node:http';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { testHub } from '../../../test/hub';
import { MANUAL_TEAM } from '../../../test/repo';
import { MAX_REQUEST_BYTES, MAX_REQUESTS_PER_SECOND } from '../../shared/limits';
import { rateLimit } from './guards';

const TEAM = `${MANUAL_TEAM}  C: { role: ops, engine: command, command: [cat] }\n`;
const LIST_TOOLS = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });

function post(url: string, headers: Record<string, string>, body = '{}') {
  const all = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers };
  return new Promise<{ status: number; text: string }>((resolve, reject) => {
    request(url, { method: 'POST', headers: all, agent: false }, async (response) => {
      resolve({ status: response.statusCode!, text: (await response.toArray()).join('') });
    })
      .on('error', reject)
      .end(body);
  });
}

function opens(url: string, token: string, headers: Record<string, string>) {
  const socket = new WebSocket(`${url}/ws`, token ? ['bullpen', token] : ['bullpen'], { headers });
  return new Promise((resolve) =>
    socket.once('message', () => resolve(true)).on('error', () => resolve(false)),
  ).finally(() => socket.terminate());
}

test('HTTP, team, MCP, hooks and the WebSocket all want a current token, a loopback Host and their own Origin', async () => {
  const team = await testHub({ team: TEAM, trust: false });
  const [earlier, manual] = ['C', 'A'].map((name) => team.hub.identity.agentToken(name)) as [string, string];
  const person = team.hub.identity.personToken;
  const otherHubs = (await testHub()).hub.identity.personToken;
  await team.restart();
  const { url } = team.hub.server;
  const tryAll = async (token: string, headers: Record<string, string> = {}) => {
    const signed = token ? { authorization: `Bearer ${token}`, ...headers } : headers;
    const bodies = { '/api/hub.status': '{}', '/cli': '{"args":["status"],"cwd":"/"}', '/mcp': LIST_TOOLS };
    const answers = await Promise.all(Object.entries(bodies).map(([path, body]) => post(url + path, signed, body)));
    return [...answers.map(({ status }) => status), await opens(url, token, headers)];
  };
  const refused = [403, 403, 403, false];

  expect(await tryAll(person)).toEqual([200, 200, 200, true]);
  expect(await tryAll(person, { host: 'localhost:9', origin: 'http://localhost:9' })).toEqual([200, 200, 200, true]);
  expect(await tryAll(manual)).toEqual([200, 200, 200, false]);
  const forged = `${person.split('.')[0]}.${manual.split('.')[1]}`;
  for (const token of ['', 'wrong', earlier, otherHubs, forged]) {
    expect(await tryAll(token), token).toEqual(refused);
    expect((await post(`${url}/hook`, { authorization: `Bearer ${token}` })).status).toBe(403);
  }
  for (const headers of [
    { host: 'example.invalid' },
    { host: '127.0.0.1.example.invalid' },
    { origin: 'http://example.invalid' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ]) {
    expect(await tryAll(person, headers as any), JSON.stringify(headers)).toEqual(refused);
  }
});

test('/status needs no token and gives only session, epoch and counts; a sign-in code works once', async () => {
  const { server, identity } = (await testHub()).hub;
  expect(Object.keys((await (await fetch(`${server.url}/status`)).json()) as object)).toEqual([
    'session',
    'epoch',
    'counts',
  ]);
  const body = JSON.stringify({ code: server.link().split('#code=')[1] });
  expect(JSON.parse((await post(`${server.url}/signin`, {}, body)).text)).toEqual({ token: identity.personToken });
  expect((await post(`${server.url}/signin`, {}, body)).status).toBe(403);
});

test('a bad request gets an error that names its cause', async () => {
  const { server, identity } = (await testHub()).hub;
  const codeOf = async (command: string, body: string, headers = {}, token = identity.personToken) =>
    JSON.parse(
      (await post(`${server.url}/api/${command}`, { authorization: `Bearer ${token}`, ...headers }, body)).text,
    ).error.code;
  expect(await codeOf('message.send', '{"to":')).toBe('invalid');
  expect(await codeOf('message.send', 'null')).toBe('invalid');
  expect(await codeOf('constructor', '{}')).toBe('not_found');
  expect(await codeOf('message.send', '', { 'content-length': String(MAX_REQUEST_BYTES + 1) })).toBe('too_large');
  const chunked = { 'transfer-encoding': 'chunked' };
  expect(await codeOf('message.send', '{"to":["nobody"],"text":"x"}', chunked)).toBe('not_found');
  expect(await codeOf('message.send', ' '.repeat(MAX_REQUEST_BYTES + 1), chunked)).toBe('too_large');
  expect(await codeOf('message.send', '{"to":["A"],"text":"x"}', {}, identity.processToken('check'))).toBe('forbidden');
});

test('a taken port is named when asked for, and passed over otherwise', async () => {
  const team = await testHub();
  const port = Number(new URL(team.hub.server.url).port);
  await team.restart({ port: undefined });
  expect(team.hub.server.url).toContain(`:${port}`);
  await team.hub.life.stop();
  await testHub({ port });
  await expect(team.restart({ port })).rejects.toThrow(`Port ${port} is taken`);
  await team.restart({ port: undefined });
  expect(team.hub.server.url).not.toContain(`:${port}`);
});

test('requests past the rate limit are refused until the next second', () => {
  let now = 0;
  const count = rateLimit(() => now);
  for (let i = 0; i < MAX_REQUESTS_PER_SECOND; i++) count();
  expect(count).toThrow('requests a second');
  now += 1000;
  expect(count).not.toThrow();
});
